// Uses the class's page as a teacher would, and notes what it sees.
const column = at => [...document.querySelectorAll("tbody tr")].map(row => row.cells[at].textContent.trim()).join(",");
Object.assign(seen, { requests: performance.getEntriesByType("resource").length, errors: window.errors, ran: window.ran ?? false });
const total = document.querySelector("th:last-child");
total.click();
seen.up = column(total.cellIndex);
total.click();
seen.down = column(total.cellIndex);
document.querySelector("td.WA a").click();
const detail = document.querySelector(":target");
seen.detail = [detail.querySelector("mark") !== null, detail.querySelector("svg") !== null, scrollY > 0];
document.querySelectorAll("details").forEach(details => (details.open = true));
const hasNames = () => /学生[甲乙丙]|202401|学 生 甲|BOB|nickname|window\.ran=1>/.test(document.body.innerText);
seen.names = [hasNames()];
document.querySelector("label span").click();
seen.names.push(hasNames());
