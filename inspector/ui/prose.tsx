/** The schemas' descriptions and the server's messages put code between backticks. */
export const Prose = ({ text }: { text: string }) => (
  <>{text.split("`").map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part))}</>
);

export const Hint = ({ text }: { text: string | undefined }) =>
  text && (
    <p class="hint">
      <Prose text={text} />
    </p>
  );

/** The error from what the user has just tried. */
export const Failure = ({ text }: { text: string | undefined }) =>
  text && (
    <p class="diagnostic error" role="alert">
      <Prose text={text} />
    </p>
  );
