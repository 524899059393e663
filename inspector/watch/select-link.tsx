import { select } from "../address.ts";

/** An id that selects its agent or entity when clicked. */
export const SelectLink = ({ id }: { id: string }) => (
  <button type="button" class="text-link" onClick={() => select(id)}>
    {id}
  </button>
);
