// Every way to pass on a room's or a tournament's code.

import { clientCommand, href } from "../browser/addresses.js";
import { h } from "../browser/dom.js";
import { card, copyable, hint } from "../ui/components.js";
import { sshInvitation } from "../ui/ssh.js";

/** @param {string} link */
export const qrCode = (link) =>
  h("img", { class: "qr-code", src: href("qr.svg", { text: link }), alt: "A QR code of the link" });

/** @param {Wire.Server} server @param {string} code @param {string} link */
export const invitationCard = (server, code, link) =>
  card(
    "Invite",
    h("div", { class: "invitation" }, h("p", { class: "room-code" }, code), qrCode(link)),
    hint("In a browser"),
    copyable(link, "link"),
    hint("In a terminal"),
    copyable(clientCommand(server, "join", code), "command"),
    sshInvitation(server, `join ${code}`),
  );
