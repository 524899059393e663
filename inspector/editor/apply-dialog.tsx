import { useEffect, useRef, useState } from "preact/hooks";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { announce, messageOf } from "../ui/notices.tsx";
import { Failure } from "../ui/prose.tsx";
import { ConflictForm } from "./conflict-form.tsx";
import type { AcceptedDryRun, DryRun, Editor } from "./editor.ts";
import { Problems, Review } from "./review.tsx";

const OVERTAKEN = "Nothing was applied: someone else changed the scene's world during this review. Look again.";

/** Has any conflicts settled, shows a dry run, and applies exactly the text that it showed. */
export function ApplyDialog({ editor, onClose }: { editor: Editor; onClose: () => void }) {
  const [dryRun, setDryRun] = useState<DryRun>();
  const [failure, setFailure] = useState<string>();
  const footer = useRef<HTMLElement>(null);
  const hasConflicts = editor.draft.conflicts.value.length > 0;

  function fail(error: unknown): void {
    // The dialog may have been closed while the server was asked.
    if (footer.current) setFailure(messageOf(error));
    else announce("bad", messageOf(error));
  }
  function review(): void {
    setDryRun(undefined);
    setFailure(undefined);
    editor.dryRun().then(setDryRun, fail);
  }
  async function apply(accepted: AcceptedDryRun): Promise<void> {
    setDryRun(undefined);
    setFailure(undefined);
    if (await editor.apply(accepted)) {
      announce("good", "Applied.");
      onClose();
    } else {
      review();
      fail(OVERTAKEN);
    }
  }
  useEffect(review, [hasConflicts]);
  useEffect(() => footer.current?.querySelector<HTMLElement>(".primary")?.focus(), [dryRun]);

  if (hasConflicts) return <ConflictForm draft={editor.draft} onClose={onClose} />;
  const drops = dryRun?.status === "accepted" && dryRun.result.dropped.length > 0;
  return (
    <Dialog title="Apply to the running scene" onClose={onClose}>
      <div class="review">
        <Failure text={failure} />
        {!dryRun && !failure && <p class="hint">Asking the server…</p>}
        {dryRun?.status === "refused" && (
          <Problems title="The scene would refuse this world" tone="error" problems={dryRun.errors} />
        )}
        {dryRun?.status === "accepted" && <Review dryRun={dryRun} />}
      </div>
      <footer ref={footer} class="buttons">
        <Button onClick={onClose}>Cancel</Button>
        {failure && !dryRun && <Button onClick={review}>Try again</Button>}
        {dryRun?.status === "accepted" && (
          <Button look={drops ? "danger" : "primary"} onClick={() => apply(dryRun).catch(fail)}>
            {drops ? "Drop that data and apply" : "Apply"}
          </Button>
        )}
      </footer>
    </Dialog>
  );
}
