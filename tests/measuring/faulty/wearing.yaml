format: 1
module: wearing
version: 1.0.0
for: yard 1
about: Goes wrong only after many steps.

add:
  fields:
    worker:
      edge: {default: 7, hidden: yes}
after:
  work:
    - decrease: who.edge
    - roll: {wear: "dice(1, who.edge)"}
    - say: "The tool wears by {wear}."
