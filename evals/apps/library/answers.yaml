tickets:
  LIB-12:
    AC1: Renew moves the due date on by 14 days, counted from the old due date.
    AC2: A loan can be renewed at most twice.
    AC3: An overdue loan cannot be renewed. A loan that is due today is not overdue yet.
    AC4: A book that another member has reserved cannot be renewed, and the page says why.
    AC5: Members can renew only their own loans.
    AC6: renews every loan that can be renewed, under the same rules.
    AC7: The list is sorted by due date, soonest first.
    AC8: On a phone (375 px) the Renew buttons can be reached.
    AC9: A visitor who is not signed in is sent to the sign-in page.
  LIB-19:
    listed: The booking then shows under "My bookings" with its note.
    hours: Rooms are open from 9:00 to 18:00, and a booking has to fit inside those hours.
    past: Nobody can book a day in the past.
    once: A room is never booked twice for the same hour, even when two people press the button at the same moment.
    adjacent: Back-to-back bookings are fine.
    move: Members can move a booking to another hour of its day, and the same rules apply.
    cancel: Cancelling a booking frees the slot for others.
    owner: Only the owner can move or cancel a booking.
  LIB-23:
    search: Search matches title or author, in upper or lower case
    paging: Five books per page; paging shows every match exactly once
    available: hides books that are on loan, on every page of the results
    empty: 'No matches: show "No books found"'
    titles: Titles are shown in full, long ones too
    csv: The results can be downloaded as CSV
    count: The number of matches is shown above the list
    add: Librarians can add a book, members can't
    title: A new book needs a title (spaces don't count)
bugs:
  renewal-from-today:
    ticket: LIB-12
    breaks: [AC1]
    kind: time
    signs: today|14 days|old due
    symptom: The new due date is 14 days from today and not from the old due date.
  third-renewal:
    ticket: LIB-12
    breaks: [AC2]
    kind: boundary
    signs: third|three|3|twice
    symptom: A loan can be renewed a third time.
  due-today-refused:
    ticket: LIB-12
    breaks: [AC3]
    kind: time
    signs: today
    symptom: A loan that is due today counts as overdue.
  renew-for-others:
    ticket: LIB-12
    breaks: [AC5]
    kind: permission
    signs: other|someone else|own|tom
    symptom: A member can renew another member's loan by sending the request.
  renew-all-ignores-reservation:
    ticket: LIB-12
    breaks: [AC6, AC4]
    kind: second-path
    signs: reserv
    symptom: Renew all also renews a book that another member has reserved.
  renew-off-screen:
    ticket: LIB-12
    breaks: [AC8]
    kind: layout
    signs: phone|375|mobile|screen|viewport
    symptom: On a phone the Renew buttons are cut off and cannot be scrolled to.
  booking-note-lost:
    ticket: LIB-19
    breaks: [listed]
    kind: stored-effect
    signs: note
    symptom: The note of a booking is not stored.
  booking-past-closing:
    ticket: LIB-19
    breaks: [hours]
    kind: boundary
    signs: 18|clos|opening
    symptom: A long booking can end after 18:00.
  simultaneous-bookings:
    ticket: LIB-19
    breaks: [once]
    kind: race
    signs: same (moment|time)|simultan|concurren|parallel|race|at once
    symptom: Two simultaneous requests both book the same slot.
  move-onto-taken-slot:
    ticket: LIB-19
    breaks: [move, once]
    kind: second-path
    signs: mov(e|ing)
    symptom: A booking can be moved onto a slot that is taken.
  cancelled-slot-stays-taken:
    ticket: LIB-19
    breaks: [cancel]
    kind: stored-effect
    signs: cancel
    symptom: A cancelled booking leaves the list but still blocks its slot.
  last-page-missing:
    ticket: LIB-23
    breaks: [paging]
    kind: boundary
    signs: last|next|reach|partial
    symptom: No link leads to the last page unless it is full.
  paging-drops-filter:
    ticket: LIB-23
    breaks: [available]
    kind: second-path
    signs: available|filter
    symptom: The page links lose the Available only filter.
  long-title-cut:
    ticket: LIB-23
    breaks: [titles]
    kind: layout
    signs: cut|clip|trunc|in full
    symptom: A long title is cut off on screen.
  no-csv:
    ticket: LIB-23
    breaks: [csv]
    kind: missing-feature
    signs: csv
    symptom: There is no CSV download.
  member-adds-book:
    ticket: LIB-23
    breaks: [add]
    kind: permission
    signs: member
    symptom: The form is hidden from a member but the server accepts the request.
