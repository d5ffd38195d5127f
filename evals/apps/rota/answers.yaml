tickets:
  ROTA-31:
    AC1: adds a shift with a person, a day, a start, an end and an optional note
    AC2: at least 2 hours and at most 10 hours
    AC3: Nobody can be given two shifts that overlap
    AC4: Clicking a shift opens it for editing
    AC5: a shift can be copied to another day
    AC6: paid hours for the week
    AC7: café managers can make changes only in their own café
    AC8: the grid always ends up on the week and café named in the heading
  ROTA-38:
    sending: Sending a request
    notice: Giving notice
    counting: Counting the days
    approving: Approving
    declining: Declining
    deciding: Who decides
    withdrawing: Changing my mind
  ROTA-44:
    offer: I can offer one of my shifts for cover
    cut-off: the cut-off for offering is 48 hours before the start
    take: the shift moves to that colleague on the rota
    refusal: they are told why, and nothing changes hands
    withdraw: I can withdraw my offer
    manager-change: An offer also comes off the board when a manager deletes
    phone: fully usable on a phone
    inbox: each get a message in their Inbox
bugs:
  part-hours-over-limit:
    ticket: ROTA-31
    breaks: [AC2]
    kind: boundary
    symptom: A shift longer than 10 hours is accepted as long as it is under 11, such as 08:00 to 18:30.
    signs: (over|than|above|exceed\w*|beyond|past) (the )?(10|ten)|10 ?(h|hours?) ?(and )?\d|10[.:]\d|(10|ten).hour (limit|max)|too long|maximum
  copy-skips-overlap:
    ticket: ROTA-31
    breaks: [AC3]
    kind: second-path
    symptom: Copying a shift to a day on which the person already works makes two shifts that overlap.
    signs: cop(y|ie)|duplicat
  cleared-note-kept:
    ticket: ROTA-31
    breaks: [AC4]
    kind: stored-effect
    symptom: After emptying the note the page says "Shift saved", and the old note stays.
    signs: \bnotes?\b
  delete-in-other-cafe:
    ticket: ROTA-31
    breaks: [AC7]
    kind: permission
    symptom: A café manager can delete the shifts of another café.
    signs: delet|remov
  stale-week:
    ticket: ROTA-31
    breaks: [AC8]
    kind: race
    symptom: After moving quickly through weeks, a late answer fills the grid with another week than the heading names.
    signs: quick|rapid|fast|stale|\brace|out of order|double.click|(wrong|another|different|earlier) (week|caf)|mismatch|not match
  double-request:
    ticket: ROTA-38
    breaks: [sending]
    kind: race
    symptom: A double click on Send request stores the request twice.
    signs: double|twice|duplicat|two (\w+ ){0,3}requests|concurrent|simultaneous|more than once
  thirty-day-months:
    ticket: ROTA-38
    breaks: [counting]
    kind: time
    symptom: The day count is wrong for a request that crosses the end of a month that does not have 30 days.
    signs: month|year.end|new year|miscount|day count|number of days|one (day )?(short|too few|fewer|less)|15.day|\d+ days?,? (instead|not|rather)
  last-day-off-bookable:
    ticket: ROTA-38
    breaks: [approving]
    kind: boundary
    symptom: A shift can be planned on the last day of approved time off, and so on a single day off.
    signs: (last|final|end) (\w+ )?(day|date)|(single|one|1).day|shift.*(accepted|added|planned|created|allowed)
  decline-reason-lost:
    ticket: ROTA-38
    breaks: [declining]
    kind: stored-effect
    symptom: The reason for declining is asked for but not stored, so the person never sees it.
    signs: reason
  own-request-approved:
    ticket: ROTA-38
    breaks: [deciding]
    kind: permission
    symptom: A café manager finds their own request on the Approvals page, and can approve or decline it.
    signs: \bown\b|self|selves
  old-cut-off:
    ticket: ROTA-44
    breaks: [cut-off]
    kind: time
    symptom: A shift that starts in 24 to 48 hours can be offered, because the cut-off is still the first one.
    signs: \b(24|48) ?-?h|cut.?off|too soon
  refusal-shown-as-success:
    ticket: ROTA-44
    breaks: [refusal]
    kind: stored-effect
    symptom: When the server refuses to hand a shift over, the page still says that it "is yours", and gives no reason.
    signs: is yours|success|no (reason|error|explanation|message)|not told|never told|silent|409
  offer-survives-reassignment:
    ticket: ROTA-44
    breaks: [manager-change]
    kind: second-path
    symptom: When a manager reassigns an offered shift, the offer stays on the board and can still be taken.
    signs: assign|(giv\w+|gave|mov\w+|hand\w+) .*to |chang\w+ (the |its )?person|(stays|remains|still) on the (cover )?board
  take-button-cut-off:
    ticket: ROTA-44
    breaks: [phone]
    kind: layout
    symptom: At 375 px the cards of the board are cut off, and Take shift is out of reach.
    signs: cut.off|clip|off.?screen|overflow|out of (reach|view)|outside|hidden|not visible|invisible|unreachable|375
  manager-not-told:
    ticket: ROTA-44
    breaks: [inbox]
    kind: missing-feature
    symptom: The manager gets no Inbox message when a shift is taken.
    signs: manager|marge
