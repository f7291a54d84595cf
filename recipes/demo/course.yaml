# A small travel course for German speakers. docs/courses.md explains the format.
version: 1
title: Unterwegs in England
exercises:
  - prompt: "Frag: Zimmer für 3 Nächte"
    translation: a room for three nights
    responses:
      - (can i have | i would like | i'd like | i need) a room for three nights ?please
    mistakes:
      - i would like room for three nights
      - can i have a room for three night
      - i would like a room for two nights
  - prompt: "Frag: Doppelzimmer mit Balkon"
    translation: a double room with a balcony
    responses:
      - (can i have | i would like | do you have) a double room with a balcony ?please
    mistakes:
      - can i become a double room with a balcony
      - i would like a double room with balcony
      - do you have a single room with a balcony
  - prompt: "Frag: Wann gibt es Frühstück?"
    translation: when is breakfast
    responses:
      - (when | what time) is breakfast ?served
      - when do you serve breakfast
    mistakes:
      - when gives it breakfast
      - where is breakfast
  - prompt: "Sag: Mein Schlüssel ist weg"
    translation: i have lost my key
    responses:
      - (i have | i've | i) lost my key
      - i can't find my key
    mistakes:
      - i have lose my key
      - i lost my bag
  - prompt: "Frag: 2 Fahrkarten nach Oxford"
    translation: two tickets to oxford
    responses:
      - ?(can i have | i would like | we need) two tickets to oxford ?please
    mistakes:
      - can i have two ticket to oxford
      - i would like two tickets after oxford
      - i would like three tickets to oxford
  - prompt: "Frag: Wann fährt der nächste Zug?"
    translation: when does the next train leave
    responses:
      - (when | what time) does the next train leave
      - when is the next train
    mistakes:
      - when drives the next train
      - when does the next train leaves
      - when does the last train leave
  - prompt: "Sag: Wir kommen am Sonntag zurück"
    translation: we are coming back on sunday
    responses:
      - (we are | we're) coming back on sunday
      - (we will | we'll) (come | be) back on sunday
    mistakes:
      - we are coming back at sunday
      - we coming back on sunday
      - we are coming back on saturday
  - prompt: "Frag: Weg zum Bahnhof"
    translation: the way to the station
    responses:
      - (where is | how do i get to) the ?train station ?please
      - can you tell me the way to the station
    mistakes:
      - where is station
      - how i get to the station
      - where is the airport
  - prompt: "Frag: Tisch für 4 Personen"
    translation: a table for four people
    responses:
      - ?(can we have | we would like | do you have) a table for four ?people
    mistakes:
      - can we have table for four people
      - we would like a table for four peoples
      - do you have a table for five
  - prompt: "Frag: ein Glas Apfelsaft"
    translation: a glass of apple juice
    responses:
      - ?(can i have | i would like | i'd like) a glass of apple juice ?please
    mistakes:
      - can i have a glass apple juice
      - i would like a glass of orange juice
  - prompt: "Sag: Ich esse kein Fleisch"
    translation: i do not eat meat
    responses:
      - i (do not | don't) eat meat
      - (i am | i'm) a vegetarian
    mistakes:
      - i eat not meat
      - i doesn't eat meat
      - i don't eat fish
  - prompt: "Frag: Was kostet diese Jacke?"
    translation: how much is this jacket
    responses:
      - how much is this jacket
      - (how much | what) does this jacket cost
    mistakes:
      - what costs this jacket
      - how many is this jacket
      - how much is this shirt
  - prompt: "Sag: Die Schuhe sind zu klein"
    translation: the shoes are too small
    responses:
      - (the | these) shoes are too small ?(for me)
    mistakes:
      - the shoes is too small
      - the shoes are too big
  - prompt: "Sag: Meine Schwester wohnt in Bristol"
    translation: my sister lives in bristol
    responses:
      - my sister (lives | is living) in bristol
    mistakes:
      - my sister live in bristol
      - my brother lives in bristol
