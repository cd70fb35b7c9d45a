import { useEffect, useState } from "react";
import { Alert } from "../../components/feedback";
import { Checkbox, SelectField, TextField } from "../../components/field";
import { language, t } from "../../i18n";
import { api, messageOf } from "../../lib/api";
import { ownTimeZone } from "../../state/policy";
import { kinds, LAST_DAY, type Repeat, ruleOf, units, WEEK, weekdayName } from "./repeat";

const TYPING_MS = 250;
const DAYS = Array.from({ length: 31 }, (_, i) => String(i + 1));

/** The choice of times, and the next few that it gives. */
export function When({ repeat, onChange }: { repeat: Repeat; onChange: (repeat: Repeat) => void }) {
  const { kind, weekdays } = repeat;
  const bind = <Key extends Exclude<keyof Repeat, "weekdays">>(key: Key) => ({
    value: repeat[key],
    onValue: (value: string) => onChange({ ...repeat, [key]: value }),
  });
  const onCalendar = kind !== "once" && kind !== "interval";
  const toggle = (day: number) => onChange({ ...repeat, weekdays: { ...weekdays, [day]: !weekdays[day] } });
  return (
    <>
      <div className="grid grid-cols-2 gap-3">
        <SelectField label={t("repeat")} {...bind("kind")}>
          {kinds.map((one) => (
            <option key={one} value={one}>
              {t(`repeat.${one}`)}
            </option>
          ))}
        </SelectField>
        {kind === "once" && <TextField label={t("repeat.time")} type="datetime-local" required {...bind("at")} />}
        {kind === "cron" && <TextField label={t("repeat.line")} required {...bind("cron")} />}
        {onCalendar && kind !== "cron" && <TextField label={t("repeat.time")} type="time" required {...bind("time")} />}
        {kind === "interval" && (
          <>
            <TextField label={t("repeat.first")} type="datetime-local" {...bind("at")} />
            <TextField label={t("repeat.every")} type="number" min={1} required {...bind("count")} />
            <SelectField label={t("repeat.unit")} {...bind("unit")}>
              {Object.entries(units).map(([unit, name]) => (
                <option key={unit} value={unit} hidden={unit === "s"}>
                  {t(`repeat.${name}`)}
                </option>
              ))}
            </SelectField>
          </>
        )}
        {kind === "monthly" && (
          <SelectField label={t("repeat.dayOfMonth")} {...bind("day")}>
            {DAYS.map((day) => (
              <option key={day}>{day}</option>
            ))}
            <option value={LAST_DAY}>{t("repeat.lastDay")}</option>
          </SelectField>
        )}
        {onCalendar && (
          <SelectField label={t("repeat.zone")} {...bind("timezone")}>
            {[...new Set([ownTimeZone(), repeat.timezone, "UTC", ...Intl.supportedValuesOf("timeZone")])].map(
              (zone) => (
                <option key={zone}>{zone}</option>
              ),
            )}
          </SelectField>
        )}
      </div>
      {kind === "weekly" && (
        <fieldset aria-label={t("repeat.weekdays")} className="flex flex-wrap gap-x-4 gap-y-2">
          {WEEK.map((day) => (
            <Checkbox
              key={day}
              label={weekdayName(day)}
              checked={weekdays[day] ?? false}
              onChange={() => toggle(day)}
            />
          ))}
        </fieldset>
      )}
      <NextTimes repeat={repeat} timeZone={onCalendar ? repeat.timezone : undefined} />
    </>
  );
}

function NextTimes({ repeat, timeZone }: { repeat: Repeat; timeZone?: string }) {
  const [{ times, error }, setState] = useState<{ times?: string[]; error?: string }>({});
  // The rule is a new object at each render, so its text says when it has changed.
  const rule = ruleOf(repeat);
  useEffect(() => {
    let wanted = true;
    const timer = setTimeout(async () => {
      const next = rule
        ? await api<{ items: string[] }>("POST", "/schedules/preview", { body: { ...rule, count: 3 } }).then(
            ({ items }) => ({ times: items }),
            (error) => ({ error: messageOf(error) }),
          )
        : { times: [] };
      if (wanted) setState(next);
    }, TYPING_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [JSON.stringify(rule)]);
  if (error) return <Alert>{error}</Alert>;
  return (
    <section aria-label={t("repeat.next")} aria-live="polite" className="min-h-26 rounded-lg bg-muted p-3">
      <p className="font-medium">{t(times?.length === 0 ? "repeat.never" : "repeat.next")}</p>
      {times?.map((time) => (
        <time key={time} dateTime={time} className="block text-muted-foreground">
          {new Date(time).toLocaleString(language.tag, { dateStyle: "full", timeStyle: "short", timeZone })}
        </time>
      ))}
    </section>
  );
}
