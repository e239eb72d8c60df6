/** How to read the pictures, and who made their icons. */

import { h } from "../lib/dom.js";
import { words } from "./words.js";

const SIGNS = new URL("signs.svg", import.meta.url);
// As in NOTICE.
const CONTRIBUTORS = `John Colburn, Felbrigg, John Redman, Carl Olsen, Sbed, PriorBlue, Willdabeast,
Viscious Speed, Lord Berandas, Irongamer, HeavenlyDog, Lucas, Faithtoken, Skoll, Andy Meneely,
Cathelineau, Kier Heyl, Aussiesim, Sparker, Zeromancer, Rihlsul, Quoting, Guard13007, DarkZaitzev,
SpencerDub, GeneralAce135, Zajkonur, Catsu, Starseeker, Pepijn Poolman, Pierre Leducq,
Caro Asercion, SeregaCthtuf`;

export function signsKey() {
  const signs = Object.entries(words.signs).map(([id, meaning]) =>
    h("li", h("svg", { "aria-hidden": true }, h("use", { href: `${SIGNS}#${id}` })), meaning),
  );
  return h(
    "details.signs",
    h("summary", words.signsTitle),
    h("p.muted", words.signsAbout),
    h("ul", signs),
  );
}

export function credit() {
  return h(
    "div.credit.muted",
    h(
      "p",
      `${words.credit} `,
      h("a", { href: "https://game-icons.net" }, "game-icons.net"),
      ", ",
      h("a", { href: "https://creativecommons.org/licenses/by/3.0/" }, "CC BY 3.0"),
    ),
    h("details", h("summary", words.contributors), h("p", { lang: "en" }, CONTRIBUTORS)),
  );
}
