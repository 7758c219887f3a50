"""The arrays that these kernels take. A row of pixels is flat, with its channels interleaved."""

from typing import Annotated, TypeAlias

import numpy as np

from feudbot.vision.box import Array

Bytes: TypeAlias = Annotated[Array, np.uint8]
ByteRows: TypeAlias = Annotated[Array, np.uint8, 2]
ByteStack: TypeAlias = Annotated[Array, np.uint8, 3]
Floats: TypeAlias = Annotated[Array, np.float32]
FloatRows: TypeAlias = Annotated[Array, np.float32, 2]
FloatStack: TypeAlias = Annotated[Array, np.float32, 3]
Shorts: TypeAlias = Annotated[Array, np.uint16]
Ints: TypeAlias = Annotated[Array, np.int32]
IntRows: TypeAlias = Annotated[Array, np.int32, 2]
