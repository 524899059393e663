import { render } from "preact";

render(<h1>Townsfolk</h1>, document.body);
