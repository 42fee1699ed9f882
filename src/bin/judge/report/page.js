// Sorts the table by the column whose heading is clicked. A second click turns the order round.
for (const heading of document.querySelectorAll("th")) {
	const sort = () => {
		const body = heading.closest("table").tBodies[0];
		const isDescending = heading.getAttribute("aria-sort") === "ascending";
		const key = row => row.cells[heading.cellIndex].dataset.key ?? row.cells[heading.cellIndex].textContent;
		const byKey = (one, other) =>
			key(one) - key(other) || key(one).localeCompare(key(other), document.documentElement.lang, { numeric: true });
		body.append(...[...body.rows].sort((one, other) => (isDescending ? byKey(other, one) : byKey(one, other))));
		for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
		heading.setAttribute("aria-sort", isDescending ? "descending" : "ascending");
	};
	heading.tabIndex = 0;
	heading.addEventListener("click", sort);
	heading.addEventListener("keydown", event => event.key === "Enter" && sort());
}
