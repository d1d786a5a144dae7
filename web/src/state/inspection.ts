// What the user is inspecting, and whether the camera follows it.
import { signal } from "@preact/signals";
import type { Request, Subject } from "../engine/protocol";

export const canMove = (subject: Subject | null): boolean =>
  subject?.kind === "pet" || subject?.kind === "link";

/** The same for two subjects that ask for the same thing, in whatever order they have their members. */
export function keyOfSubject(subject: Subject): string {
  if ("id" in subject) return `${subject.kind} ${subject.id}`;
  return `${subject.kind === "zone" ? `zone ${subject.breed}` : "patch"} ${subject.x} ${subject.y}`;
}

export class Inspection {
  readonly subject = signal<Subject | null>(null);
  readonly isFollowing = signal(false);

  constructor(private readonly send: (request: Request) => void) {}

  choose(subject: Subject | null): void {
    this.subject.value = subject;
    if (!canMove(subject)) this.isFollowing.value = false;
    this.send({ type: "inspect", ...(subject ?? { id: null }) });
  }

  /** The engine forgets by itself when a run ends. */
  forget(): void {
    this.subject.value = null;
    this.isFollowing.value = false;
  }
}
