// Hidden names stay hidden after a reload.
const hide = document.getElementById("hide");
hide.checked = sessionStorage.getItem("hide") === "yes";
hide.addEventListener("change", () => sessionStorage.setItem("hide", hide.checked ? "yes" : "no"));
