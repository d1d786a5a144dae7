// What the user is inspecting, and whether the camera follows it.
import { signal } from "@preact/signals";
import type { Request, Subject } from "../engine/protocol";

export class Inspection {
  readonly subject = signal<Subject | null>(null);
  readonly isFollowing = signal(false);

  constructor(private readonly send: (request: Request) => void) {}

  choose(subject: Subject | null): void {
    if (subject) this.subject.value = subject;
    else this.forget();
    this.send({ type: "inspect", ...(subject ?? { id: null }) });
  }

  /** The engine forgets by itself when a run ends. */
  forget(): void {
    this.subject.value = null;
    this.isFollowing.value = false;
  }
}
