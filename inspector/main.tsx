import { render } from "preact";
import { followAddress } from "./address.ts";
import { App } from "./app.tsx";
import { hasUnappliedEdits } from "./editor/drafts.ts";
import { key } from "./key.ts";

followAddress((given) => {
  key.value = given;
});
addEventListener("beforeunload", (event) => hasUnappliedEdits() && event.preventDefault());
render(<App />, document.body);
