"""Every refusal is `{"error": a sentence, "code": its kind}`."""

from http import HTTPStatus

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from feudbot.errors import FeudbotError

# The page has its own words for these, in the player's language.
_CODES = ("no_board", "cut_off", "edge_missing", "covered", "too_small", "blurred")


class Refused(BaseModel):
    error: str = Field(description="One sentence that names the cause and the way out.")
    code: str = Field(description="The kind of refusal, such as `busy` or `no_board`.")


class Refusal(HTTPException):
    """Raise this for a status of its own. Any `FeudbotError` is a 400."""

    def __init__(self, status: HTTPStatus, code: str, sentence: str) -> None:
        waits = status == HTTPStatus.TOO_MANY_REQUESTS
        super().__init__(status, sentence, {"Retry-After": "2"} if waits else None)
        self.code = code

    def response(self) -> JSONResponse:
        # JSON can spell half a surrogate pair, which a sentence may quote and UTF-8 cannot hold.
        sentence = self.detail.encode("utf-8", "backslashreplace").decode("utf-8")
        return JSONResponse({"error": sentence, "code": self.code}, self.status_code, self.headers)


def explain_errors(app: FastAPI) -> None:
    for kind in (FeudbotError, HTTPException, RequestValidationError, ClientDisconnect, OSError):
        app.add_exception_handler(kind, _answer)


async def _answer(request: Request, error: Exception) -> JSONResponse:
    return _as_refusal(request, error).response()


def _as_refusal(request: Request, error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case HTTPException(status_code=HTTPStatus.NOT_FOUND | HTTPStatus.METHOD_NOT_ALLOWED):
            asked = f"{request.method} {request.scope['path']:.80}"
            sentence = f"feudbot has no {asked}: /openapi.json lists what there is."
            refusal = Refusal(HTTPStatus(error.status_code), "not_found", sentence)
            refusal.headers = error.headers
            return refusal
        case HTTPException():
            return Refusal(HTTPStatus(error.status_code), "refused", f"{error.detail}.")
        case RequestValidationError():
            return Refusal(HTTPStatus.BAD_REQUEST, "refused", _first_fault(error))
        case ClientDisconnect():
            return Refusal(HTTPStatus.BAD_REQUEST, "refused", "The request was broken off.")
        case OSError():
            where = f" ({error.filename})" if error.filename else ""
            sentence = f"The computer could not finish this: {error.strerror or error}{where}."
            return Refusal(HTTPStatus.INTERNAL_SERVER_ERROR, "system", sentence)
        case FeudbotError() if error.code in _CODES:
            return Refusal(HTTPStatus.BAD_REQUEST, error.code, str(error))
    return Refusal(HTTPStatus.BAD_REQUEST, "refused", str(error))


def _first_fault(error: RequestValidationError) -> str:
    fault = error.errors()[0]
    if fault["type"] == "json_invalid":
        return "The request's body is not valid JSON."
    if fault["loc"] == ("body",):  # also what JSON under curl's usual content type comes to
        return "Send a JSON object as the body, with the header `Content-Type: application/json`."
    name = ".".join(map(str, fault["loc"][1:] or fault["loc"]))
    return f'"{name:.60}" is refused: {fault["msg"][:1].lower()}{fault["msg"][1:]}.'
