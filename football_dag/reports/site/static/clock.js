// The match clock. The data counts elapsed playing time; people read 45+3′.

const PERIOD_NAMES = { 1: "1st half", 2: "2nd half", 3: "Extra time 1", 4: "Extra time 2" };
// Minutes come rounded, and a whole one must not tip over into the next.
const SLACK = 1e-4;

/** One match's clock. Where the source does not time its periods, there are only whole minutes. */
class Clock {
  constructor(periods) {
    this.periods = periods;
    this.isTimed = periods.length > 0 && periods.every((period) => period.is_timed);
  }

  /** What happens on a whistle belongs to the period that it ends, unless the row says otherwise. */
  periodOf({ minute, period_id }) {
    const fits = (period) =>
      period_id == null ? minute <= period.end_minute + SLACK : period.period_id === period_id;
    return this.periods.find(fits) ?? this.periods.at(-1);
  }

  /** `63′` or `45+3′`. */
  minute(row) {
    if (!this.isTimed) return `${Math.max(1, Math.ceil(row.minute - SLACK))}′`;
    const { start_minute, first_minute, last_minute } = this.periodOf(row);
    const shown = first_minute + Math.max(1, Math.ceil(row.minute - start_minute - SLACK));
    return shown > last_minute ? `${last_minute}+${shown - last_minute}′` : `${shown}′`;
  }

  /** The minute of a substitution. One at half-time is in the 46th. */
  change(minute) {
    const period = this.periods.find((each) => minute < each.end_minute - SLACK);
    return this.minute({ minute, period_id: period?.period_id });
  }

  period(row) {
    return this.isTimed ? PERIOD_NAMES[this.periodOf(row).period_id] : null;
  }

  /** As on a broadcast, where the second half starts at 45:00. */
  onScreen(row) {
    if (!this.isTimed) return null;
    const { start_minute, first_minute } = this.periodOf(row);
    const seconds = Math.floor(60 * (first_minute + row.minute - start_minute + SLACK / 4));
    const twoDigits = (number) => String(number).padStart(2, "0");
    return `${twoDigits(Math.floor(seconds / 60))}:${twoDigits(seconds % 60)}`;
  }

  /** A tick for each quarter of an hour, and the stretches of stoppage time that push them along. */
  axis() {
    const end = this.periods.at(-1).end_minute;
    const whole = { start_minute: 0, end_minute: end, first_minute: 0, last_minute: end };
    const [ticks, clocks, stoppages] = [[0], [0], []];
    for (const period of this.isTimed ? this.periods : [whole]) {
      const elapsed = (clock) => period.start_minute + clock - period.first_minute;
      for (let clock = period.first_minute + 15; clock <= period.last_minute; clock += 15) {
        ticks.push(Math.min(elapsed(clock), period.end_minute));
        clocks.push(clock);
      }
      const minute = Math.min(elapsed(period.last_minute), period.end_minute);
      stoppages.push({ minute, until: period.end_minute });
    }
    return { ticks, clocks, stoppages };
  }
}
