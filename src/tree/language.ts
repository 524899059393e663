import { HANDLING_NODES } from "./actions/handling.ts";
import { join } from "./actions/join.ts";
import { order } from "./actions/order.ts";
import { PERFORMING_NODES } from "./actions/perform.ts";
import { PURSUIT_NODES } from "./actions/pursuit.ts";
import { sit } from "./actions/sit.ts";
import { task } from "./actions/task.ts";
import { FUNCTIONS } from "./functions.ts";
import { BLACKBOARD_NODES } from "./nodes/blackboard.ts";
import { COMPOSITE_NODES } from "./nodes/composites.ts";
import { DECORATOR_NODES } from "./nodes/decorators.ts";
import { INSTANT_NODES } from "./nodes/instant.ts";
import { MESSAGE_NODES } from "./nodes/messages.ts";
import { SOCKET_NODES } from "./nodes/sockets.ts";
import { useSlot } from "./nodes/use-slot.ts";

/** What trees have without any other feature. */
export const TREE_LANGUAGE = {
  nodes: {
    ...COMPOSITE_NODES,
    ...DECORATOR_NODES,
    ...INSTANT_NODES,
    ...BLACKBOARD_NODES,
    ...MESSAGE_NODES,
    ...SOCKET_NODES,
    ...PERFORMING_NODES,
    ...PURSUIT_NODES,
    ...HANDLING_NODES,
    sit,
    join,
    order,
    task,
    useSlot,
  },
  functions: FUNCTIONS,
};
