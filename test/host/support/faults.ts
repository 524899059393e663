/** What can befall one call between two objects. */
export const FAULTS = [
  "the request is lost",
  "the answer is lost",
  "the request is repeated",
  "the sender is aborted before it sends",
  "the sender is aborted before it hears",
  "the receiver is aborted before it hears",
  "the receiver is aborted before it answers",
  "the receiver cannot store it",
] as const;

export type Fault = (typeof FAULTS)[number] | "the call hangs" | "the sender cannot store the answer";

/** Runs inside the sender's object. */
export async function sendWith(fault: Fault | null | undefined, send, sender, receiver) {
  const abortSender = () => sender.storage.sync().then(() => sender.abort("aborted by a test"));
  const abortReceiver = () => receiver.evict().catch(() => {});
  const lost = new Error("lost by a test");

  if (fault === "the request is lost") throw lost;
  if (fault === "the sender is aborted before it sends") await abortSender();
  if (fault === "the receiver is aborted before it hears") await abortReceiver();
  if (fault === "the receiver cannot store it") await receiver.set({ failingWrites: 1 });
  if (fault === "the request is repeated") await send();
  const answer = await send();
  if (fault === "the receiver cannot store it") await receiver.set({ failingWrites: 0 });
  if (fault === "the sender is aborted before it hears") await abortSender();
  if (fault === "the receiver is aborted before it answers") await abortReceiver();
  if (fault === "the answer is lost" || fault === "the receiver is aborted before it answers") throw lost;
  return answer;
}
