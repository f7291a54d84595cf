title: At the harbour
exercises:
  - prompt: ferry
    responses:
      - (I want | I would like) to sail on tuesday
      - can I sail on tuesday ?please
  - prompt: kayaks
    responses:
      - (can I have | I need) two red kayaks ?please
    mistakes:
      - can I become two red kayaks
  - prompt: lighthouse
    responses:
      - where is the lighthouse
