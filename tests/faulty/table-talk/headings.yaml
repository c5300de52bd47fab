format: 2
module: headings
for: game
aftr leap: {say: Oof.}  # error unknown-key: Did you mean `after leap`?
add actions hop: {steps: []}  # error unknown-key: Did you mean `add action hop`?
add scars: 0  # error unknown-key: `add hero.luck`
before laep: {say: Ready.}  # error unknown-name at laep: Did you mean `leap`?
after roar:
  - say: Oof.
    destory: who  # error unknown-key: Did you mean `destroy`?
add hero.warts: 1  # error defined-twice
add hero.naps: {default: 1, reset by: new_session(who)}  # error wrong-inputs: isn't for one sheet
add:
  hero.warts: 2  # see also
