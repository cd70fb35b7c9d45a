// Learns which of a page's requests are its background, such as polls, so that an action does not wait for them.

/** A request that begins this soon after an input, or after an awaited answer, may be its doing. */
const PROMPT_MS = 150;
/** A poll that asks again as soon as it has its answer does so within this time. */
const AT_ONCE_MS = 50;
/** A longer pause ends a streak. */
const PAUSE_MS = 2000;
/** How long a streak lasts, and how many requests it has, before it is more than a burst of work. */
const STREAK_MS = 1200;
const STREAK_COUNT = 3;
const LONG_POLL_MS = 3000;
const KEPT_STREAKS = 200;

/** Requests of one kind that follow each other. */
export interface Streak {
  since: number;
  count: number;
  /** How many are under way. */
  open: number;
  lastBegan: number;
  lastEnded: number;
  background: boolean;
}

export interface Begun {
  kind: string;
  at: number;
  /** When the tab last had input. */
  inputAt: number;
  /** A repeating timer sent it. */
  ticked: boolean;
}

export interface Noted {
  streak: Streak;
  /** An action may have caused it, whatever its streak is. */
  prompt: boolean;
}

export const isAwaited = ({ streak, prompt }: Noted): boolean => prompt || !streak.background;

/** Equal for requests that differ only in their values, counters and random parts. */
export function kindOfRequest(method: string, address: string, caller: string): string {
  const { origin, pathname, searchParams } = new URL(address);
  const path = pathname.replace(/[^/]+/g, (part) => (part.length > 5 && /\d/.test(part) ? "*" : part));
  const names = [...searchParams].flatMap(([name, value]) => (value ? [name] : []));
  // Some sites post everything to one address, so there it matters which code asks.
  return [method, origin + path, names, method === "GET" ? "" : caller].join(" ");
}

export class Background {
  private readonly streaks = new Map<string, Streak>();
  private awaitedEnded = 0;

  begin({ kind, at, inputAt, ticked }: Begun): Noted {
    const streak = this.streakOf(kind, at);
    const atOnce = streak.open === 0 && at - streak.lastEnded < AT_ONCE_MS;
    const byItself = ticked || atOnce || (streak.background && streak.open > 0);
    const prompt = !byItself && at - Math.max(inputAt, this.awaitedEnded) < PROMPT_MS;
    const unasked = streak.lastBegan >= inputAt;
    if (byItself || unasked) streak.count++;
    const longPoll = atOnce && (!unasked || at - streak.lastBegan > LONG_POLL_MS);
    streak.background ||= longPoll || (streak.count >= STREAK_COUNT && at - streak.since >= STREAK_MS);
    if (!streak.background && !byItself && !unasked) Object.assign(streak, { since: at, count: 1 });
    streak.open++;
    streak.lastBegan = at;
    return { streak, prompt };
  }

  end(request: Noted, at: number): void {
    request.streak.open--;
    request.streak.lastEnded = at;
    // A poll that was merely taken for prompt must not make the next one so.
    if (!request.streak.background) this.awaitedEnded = at;
  }

  /** Whether something that began at `since` or later has turned out to go on and on. */
  arose(since: number): boolean {
    return [...this.streaks.values()].some((streak) => streak.background && streak.since >= since);
  }

  clear(): void {
    this.streaks.clear();
  }

  private streakOf(kind: string, at: number): Streak {
    const known = this.streaks.get(kind);
    const goesOn = known && (known.open > 0 || at - known.lastEnded < PAUSE_MS);
    const streak = goesOn ? known : { since: at, count: 0, open: 0, lastBegan: 0, lastEnded: 0, background: false };
    this.streaks.delete(kind);
    this.streaks.set(kind, streak);
    if (this.streaks.size > KEPT_STREAKS) this.streaks.delete(this.streaks.keys().next().value ?? "");
    return streak;
  }
}
