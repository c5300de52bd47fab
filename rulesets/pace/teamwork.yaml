actions:
  support:
    about: Supporters pay to lend a descriptor, and to clear the blots and cards of others on the team.
    internal: yes
    takes: {side: side}
    steps:
      - if: side.lender is not none
        then:
          - refuse: "Name the descriptor that {side.lender} lends."
            if: side.descriptor is none
          - refuse: A flaw can't be lent.
            if: is_flaw(side.lender, side.descriptor)
          - say: "{side.lender} lends {side.descriptor} to {side}."
          - do: spend_pips(side.lender, 1, side)
      - for each: supporter in side.team
        steps:
          - do: offer_help(supporter, side)

  offer_help:
    about: A supporter clears as much as they care to pay for. They can't clear their own.
    internal: yes
    takes: {supporter: character, side: side}
    steps:
      - let:
          others: without(members(side), [supporter])
      - repeat:
          - let:
              blotted: [member for member in others if member.blots > 0]
              carded: [member for member in others if member.cards is not empty]
          - if: blotted is empty and carded is empty
            then: stop
          - ask: help
            to: supporter
            prompt: Do you clear anything for the team?
            options:
              nothing:
                about: Leave things as they are.
                then: stop
              clear_blot:
                about: Pay 1 pip to remove another member's blot.
                if: blotted is not empty
                then:
                  - ask: member
                    to: supporter
                    prompt: Whose blot?
                    one of: blotted
                  - do: spend_pips(supporter, 1, side)
                  - decrease: member.blots
                  - say: "{supporter} clears a blot of {member}'s."
              clear_card:
                about: Pay its size to remove another member's failure card.
                if: carded is not empty
                then:
                  - ask: member
                    to: supporter
                    prompt: Whose card?
                    one of: carded
                  - ask: card
                    to: supporter
                    prompt: Which card?
                    one of: member.cards
                  - do: spend_pips(supporter, -card.number, side)
                  - remove: card from member.cards
                  - say: "{supporter} clears {member}'s card {card}."
