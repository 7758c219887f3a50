import { api } from "../shared/api.js";
import { Board } from "../shared/board.js";
import { byId } from "../shared/dom.js";
import { Rack } from "../shared/rack.js";

const { bonuses } = await api("/api/rules");
new Board(byId("board")).show({ board: Array(15).fill(".".repeat(15)), bonuses });
new Rack(byId("rack")).show({ rack: "" });
