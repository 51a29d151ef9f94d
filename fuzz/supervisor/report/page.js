// Sorts and filters the table of findings. Without this, the page shows all of them.
'use strict';
const form = document.getElementById('filters');
const table = document.getElementById('findings');
const findingOf = (row) => document.getElementById(row.dataset.id);

function filter() {
  const words = form.elements.text.value.toLowerCase();
  const choices = [...form.querySelectorAll('select')].filter((select) => select.selectedIndex > 0);
  const groups = new Set();
  let matching = 0;
  for (const row of table.tBodies[0].rows) {
    const matches = choices.every((select) => row.dataset[select.name] === select.value) &&
        (row.dataset.id + ' ' + row.textContent).toLowerCase().includes(words);
    row.hidden = !matches || (form.elements.grouped.checked && groups.has(row.dataset.group));
    findingOf(row).hidden = !matches;
    if (matches) {
      groups.add(row.dataset.group);
      ++matching;
    }
  }
  form.elements.shown.value = `findings: ${matching}; groups: ${groups.size}`;
}

function sortBy(header) {
  const sign = header.ariaSort === 'ascending' ? -1 : 1;
  for (const other of header.parentNode.cells) other.ariaSort = null;
  header.ariaSort = sign > 0 ? 'ascending' : 'descending';
  const keyOf = (row) => {
    const cell = row.cells[header.cellIndex];
    return cell.dataset.rank ?? cell.textContent;
  };
  const order = new Intl.Collator('en', {numeric: true});
  const rows = [...table.tBodies[0].rows];
  table.tBodies[0].append(...rows.sort((a, b) => sign * order.compare(keyOf(a), keyOf(b))));
  filter();
}

function reveal(id) {
  const finding = document.getElementById(id);
  if (!(finding instanceof HTMLDetailsElement)) return;
  finding.hidden = false;
  finding.open = true;
  finding.scrollIntoView();
}

// A browser may refuse the clipboard. The text is then selected, at least.
async function copy(button) {
  const report = button.closest('details').querySelector('.bug-report');
  getSelection().selectAllChildren(report);
  await navigator.clipboard.writeText(report.textContent);
  button.textContent = 'Copied';
}

if (table) {
  form.hidden = false;
  form.addEventListener('input', filter);
  form.addEventListener('submit', (event) => event.preventDefault());
  document.addEventListener('click', ({target}) => {
    if (target.matches('th button')) sortBy(target.parentNode);
    else if (target.matches('button.copy')) copy(target);
    else if (target.matches('a[href^="#"]')) reveal(target.hash.slice(1));
  });
  addEventListener('hashchange', () => reveal(location.hash.slice(1)));
  filter();
  reveal(location.hash.slice(1));
}
