// The field that takes a room's code, or any invitation that has one.

import { href, navigate, root } from "../browser/addresses.js";
import { h } from "../browser/dom.js";
import { codesIn, linkTo } from "../model/invitation.js";
import { linkButton } from "../ui/components.js";
import { field, form, submit } from "../ui/forms.js";

const maxLength = 4000;

/** The last invitation entered. A server has many addresses, so its code is tried here first. */
let invitation = "";

/** For a code that this server does not know, the way to the one in its link. @param {string} code */
export function otherServerButton(code) {
  const link = codesIn(invitation)[0] === code && linkTo(invitation, code);
  if (!link || link.href.startsWith(root.href)) return false;
  return linkButton(`Open it on ${link.host}`, link.href, "primary");
}

/** @param {string} action the button's text @param {"join" | "races"} path where the code leads */
export function codeForm(action, path) {
  const error = h("p", { class: "error", role: "alert" });
  /** @param {string} message */
  const refuse = (message) => {
    error.textContent = message;
    error.scrollIntoView({ block: "nearest" });
  };
  /** @param {Record<string, string>} values */
  const open = ({ code: text }) => {
    if (text.length > maxLength) {
      return refuse(
        `An invitation has at most ${maxLength} characters. Paste only its link or its code.`,
      );
    }
    invitation = text;
    const codes = codesIn(text);
    if (codes.length === 1) return navigate(href(`${path}/${codes[0]}`));
    return refuse(
      codes.length === 0
        ? "There is no code in that. A code has six letters and digits, such as K7QM4X."
        : `That has more than one code: ${codes.join(", ")}. Enter the one that you want.`,
    );
  };
  const typing = { autocomplete: "off", autocapitalize: "characters", spellcheck: "false" };
  const input = field("Code or link", { name: "code", required: true, ...typing });
  input.addEventListener("input", () => error.replaceChildren());
  return form(open, input, submit(action), error);
}
