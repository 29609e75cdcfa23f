// Written for any browser: one that lacks these cannot even read the other scripts.

if (!("HTMLDialogElement" in window && "structuredClone" in window)) {
  var notice = document.getElementById("too-old");
  if (notice) notice.hidden = false;
}
