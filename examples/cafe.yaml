# A small course: German prompts, English answers. (a | b) is a choice, and ?word is optional.
title: At the café
exercises:
  - prompt: "Frag: einen Kaffee mit Milch"
    translation: a coffee with milk
    responses:
      - (can I have | I would like) a coffee with milk ?please
      - a coffee with milk please
  - prompt: "Frag: zwei Gläser Wasser"
    translation: two glasses of water
    responses:
      - (can I have | I would like) two glasses of water ?please
      - two glasses of water please
  - prompt: "Frag: einen Tisch für drei Personen"
    translation: a table for three people
    responses:
      - (do you have | I would like | we would like) a table for three ?people ?please
  - prompt: "Frag: die Rechnung"
    translation: the bill
    responses:
      - (can I have | I would like) the (bill | check) ?please
      - the (bill | check) please
    mistakes:
      - can I become the bill
  - prompt: "Frag: Wo sind die Toiletten?"
    translation: where are the toilets
    responses:
      - where are the (toilets | restrooms) ?please
      - where is the (toilet | restroom | bathroom) ?please
  - prompt: "Sag: Ich möchte mit Karte bezahlen"
    translation: I would like to pay by card
    responses:
      - I (would like | want) to pay by ?credit card
      - can I pay by ?credit card ?please
