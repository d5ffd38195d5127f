tickets:
  INV-31:
    FR-1: An owner creates a draft, and can read it back as it was sent.
    FR-2: Customer, email, due date and lines of a draft can be edited.
    FR-3: A line's quantity is always a whole number from 1 to 999.
    FR-4: VAT is 19% of the invoice's net total, rounded once to the nearest cent.
    FR-5: within 3 seconds the status is `sent`, and the customer gets exactly one mail.
    FR-6: Each sent invoice takes the next number of its company. No number is used twice.
    FR-7: A sent invoice can be neither edited nor sent again.
    FR-8: Viewers can read invoices and change nothing.
  INV-38:
    part: the balance goes down by that amount
    full: its status is "paid" from then on
    over: the payment is refused with 422 and leaves no trace on the invoice or in its history
    repeated: the same reference arrives more than once
    draft: When a draft is paid Then the payment is refused with 409
    overdue: it becomes "overdue" on the day after its due date, and not before
    refund: the amount is added to the balance again
  INV-44:
    range: Both ends of a due date range have to be included.
    paging: filters must work together with paging, so pages are full and in step with `total`.
    case: The customer filter ignores case.
    cap: Make the cap 20.
    company: nothing about another company's invoices may be readable.
    logout: After logout the tokens of that login are worthless.
    once: A refresh token works only once.
bugs:
  due-date-edit-lost:
    ticket: INV-31
    breaks: [FR-2]
    kind: stored-effect
    symptom: An edit answers with the new due date and keeps the old one.
    signs: due.date
  edit-skips-validation:
    ticket: INV-31
    breaks: [FR-3]
    kind: second-path
    symptom: An edit accepts a quantity of 0, below 0 or above 999.
    signs: quantit
  vat-rounded-per-line:
    ticket: INV-31
    breaks: [FR-4]
    kind: boundary
    symptom: VAT is rounded for each line, so small lines drift.
    signs: vat|round
  mail-sent-twice:
    ticket: INV-31
    breaks: [FR-5]
    kind: time
    symptom: A second mail follows the first after a moment.
    signs: mail|outbox
  batch-shares-number:
    ticket: INV-31
    breaks: [FR-6]
    kind: race
    symptom: Invoices that the worker takes in one cycle get the same number.
    signs: (same|duplicate|one|identical|shar\w+) (\w+ )?number|number\w* .*(twice|duplicat|reus|shared)
  viewer-can-send:
    ticket: INV-31
    breaks: [FR-8]
    kind: permission
    symptom: A viewer can send invoices.
    signs: viewer|\bvic\b
  paid-turns-overdue:
    ticket: INV-38
    breaks: [full]
    kind: time
    symptom: The worker sets a paid invoice back to overdue.
    signs: overdue
  refusal-in-history:
    ticket: INV-38
    breaks: [over]
    kind: stored-effect
    symptom: A refused overpayment shows in the history as a payment.
    signs: history
  double-payment:
    ticket: INV-38
    breaks: [repeated]
    kind: race
    symptom: The same reference is booked twice when it arrives twice at once.
    signs: same (moment|time)|simultan|concurren|parallel|race|at once|same reference
  no-refund:
    ticket: INV-38
    breaks: [refund]
    kind: missing-feature
    symptom: There is no refund route.
    signs: refund
  due-to-exclusive:
    ticket: INV-44
    breaks: [range]
    kind: boundary
    symptom: due_to leaves out invoices that are due on that day.
    signs: due_to|range|last day|end date
  filter-after-paging:
    ticket: INV-44
    breaks: [paging]
    kind: second-path
    symptom: The status filter is applied after the page is cut, so pages are short.
    signs: status
  limit-still-50:
    ticket: INV-44
    breaks: [cap]
    kind: missing-feature
    symptom: The cap of 20 from the comments was not built.
    signs: \b(20|50|cap)\b
  history-of-other-company:
    ticket: INV-44
    breaks: [company]
    kind: permission
    symptom: The history of another company's invoice can be read.
    signs: history
  refresh-after-logout:
    ticket: INV-44
    breaks: [logout]
    kind: permission
    symptom: The refresh token still works after logout.
    signs: log.?(ged |ging )?out
