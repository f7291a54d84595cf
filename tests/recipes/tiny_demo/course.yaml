exercises:
  - prompt: "Sag: Mein Schlüssel ist weg"
    responses: [i lost my key]
    mistakes: [i lost my bag]
  - prompt: "Frag: Weg zum Bahnhof"
    responses: [where is the station]
    mistakes: [where is the airport]
