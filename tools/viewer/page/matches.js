// The matches that a tab holds. A live series adds one after another, and a list in the header chooses among them.

const MOST_KEPT = 5;

/** Each match has a `game` and a `playback`. */
export class Matches {
  #held = [];
  shown = null;

  constructor(chooser, onChoice) {
    this.chooser = chooser;
    this.onChoice = onChoice;
    chooser.onchange = () => {
      this.choose(Number(chooser.value));
      chooser.blur();
    };
  }

  /** This is the match that packets are about. */
  get latest() {
    return this.#held.at(-1);
  }

  /** The new match is shown, unless the user is looking back at an earlier one. Returns the news, if there is any. */
  add(match) {
    const [before, { shown }] = [this.latest, this];
    const number = numberOf(match);
    const earlier = this.#held.filter((each) => numberOf(each) !== number);
    this.#held = earlier.filter((each, index) => each === shown || index > earlier.length - MOST_KEPT).concat(match);
    this.chooser.replaceChildren(...this.#held.map((each) => new Option(`Match ${numberOf(each)}`, numberOf(each))));
    this.chooser.hidden = this.#held.length < 2;
    const stays = earlier.includes(shown) && (shown !== before || shown.playback.position < shown.playback.last);
    this.choose(stays ? numberOf(shown) : number);
    if (!earlier.includes(before) || !before.game.frames.count) return null;
    const { left, score, right } = before.game.heading(before.playback.last);
    const result = `Match ${numberOf(before)} ended ${left} ${score} ${right}`;
    return `Match ${number} has begun. ${result}. The list at the top left switches between them.`;
  }

  /** Returns whether the match of this number is held. */
  choose(number) {
    const match = this.#held.find((each) => numberOf(each) === number);
    if (!match) return false;
    this.chooser.value = number;
    if (match !== this.shown) this.onChoice((this.shown = match));
    return true;
  }
}

const numberOf = ({ game }) => game.start.match ?? 1;
