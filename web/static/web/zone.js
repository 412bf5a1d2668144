// Offers the browser's time zone to a newcomer, who has not chosen one yet.

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();

for (const field of document.getElementsByName("time_zone")) {
  if (timeZone && ["", "UTC"].includes(field.value)) field.value = timeZone;
}
