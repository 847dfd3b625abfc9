// Right-to-left text.

const LETTER = "[\\p{sc=Hebrew}\\p{sc=Arabic}\\p{sc=Syriac}\\p{sc=Thaana}\\p{sc=Nko}\\p{sc=Adlam}]";
const ANY = new RegExp(LETTER, "u"), FIRST = new RegExp(`^\\P{L}*${LETTER}`, "u");
export const MARK = "\u200e";

export const isRightToLeft = text => FIRST.test(text);

/** A left-to-right mark after each such word in quotes. Without it, words, bars and weights change places. */
export const marked = text =>
  ANY.test(text) ? text.replace(/"(?:[^"\\\n]|\\.)*"|'[^'\n]*'/g, word => ANY.test(word) ? word + MARK : word) : text;
