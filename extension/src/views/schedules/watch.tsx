import { Crosshair, RotateCw } from "lucide-react";
import { useEffect, useState } from "react";
import { Button } from "../../components/button";
import { TextField } from "../../components/field";
import type { Watch, WatchPreview } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { api, messageOf } from "../../lib/api";
import { failureText } from "../hub-words";
import { canPick, pickPart } from "../picker/pick";

const TYPING_MS = 700;
const READING_MS = 90_000;

interface Props {
  browserId: string;
  address: string;
  watch: Watch;
  onChange: (changes: { start_url?: string; watch?: Watch }) => void;
}

export function WatchFields({ browserId, address, watch, onChange }: Props) {
  // Half an address may be another site's, so the preview waits until the field is left.
  const [entered, setEntered] = useState(address);
  const field = (key: keyof Watch, limit: number) => (
    <TextField
      label={t(`watch.${key}`)}
      hint={t(`watch.${key}.hint`)}
      maxLength={limit}
      value={watch[key] ?? ""}
      onValue={(value) => onChange({ watch: { ...watch, [key]: value } })}
    />
  );
  async function point() {
    const found = await pickPart();
    if (!found) return;
    setEntered(found.url);
    onChange({ start_url: found.url, watch: { ...watch, part: found.label, selector: found.place } });
  }
  return (
    <>
      <TextField
        label={t("watch.page")}
        inputMode="url"
        required
        value={address}
        onValue={(start_url) => onChange({ start_url })}
        onBlur={() => setEntered(address)}
      />
      {canPick() && (
        <Button size="small" icon={Crosshair} onClick={point}>
          {t("watch.point")}
        </Button>
      )}
      {field("part", 200)}
      {field("selector", 1000)}
      <Preview browserId={browserId} address={entered.trim()} part={watch.part} selector={watch.selector} />
      {field("condition", 500)}
    </>
  );
}

type Watched = Pick<Props, "browserId" | "address"> & Pick<Watch, "part" | "selector">;
type Shown = Partial<WatchPreview> & { error?: string };

/** Has nothing to show while the page is being read. */
function usePreview({ browserId, address, part, selector }: Watched): [Shown | undefined, () => void] {
  const [shown, setShown] = useState<Shown>();
  const [tries, setTries] = useState(0);
  useEffect(() => {
    setShown(undefined);
    if (!browserId || !address) return;
    const outdated = new AbortController();
    const read = async () => {
      const body = { browser_id: browserId, start_url: address, watch: { part, selector } };
      const signal = AbortSignal.any([outdated.signal, AbortSignal.timeout(READING_MS)]);
      const next = await api<Shown>("POST", "/schedules/watch-preview", { body, signal }).catch((error) => ({
        error: messageOf(error),
      }));
      if (!outdated.signal.aborted) setShown(next);
    };
    const timer = setTimeout(read, TYPING_MS);
    return () => {
      clearTimeout(timer);
      outdated.abort();
    };
  }, [browserId, address, part, selector, tries]);
  return [shown, () => setTries(tries + 1)];
}

/** Its height is fixed, so that nothing moves under the pointer when the page has been read. */
function Preview(watched: Watched) {
  const [shown, again] = usePreview(watched);
  const ready = Boolean(watched.browserId && watched.address);
  const problem = failureText(shown?.problem, shown?.error);
  return (
    <section aria-label={t("watch.preview")} className="rounded-lg bg-muted p-3 pt-1.5">
      <div className="flex min-h-8 items-center justify-between gap-2">
        <p className="font-medium">{t("watch.preview")}</p>
        <Button size="small" variant="ghost" icon={RotateCw} disabled={!shown} onClick={again}>
          {t("watch.preview.again")}
        </Button>
      </div>
      <div
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        tabIndex={0}
        aria-live="polite"
        className="h-24 overflow-y-auto text-[13px] whitespace-pre-line wrap-anywhere"
      >
        {!shown && <p className="text-muted-foreground">{t(ready ? "watch.preview.reading" : "watch.preview.none")}</p>}
        {problem && <p className="text-destructive">{problem}</p>}
        {shown?.lines?.join("\n")}
        {shown?.more ? <p className="text-muted-foreground">{t("run.more", { count: shown.more })}</p> : null}
      </div>
    </section>
  );
}
