# In version 1, an id was free text: it could repeat, be absent, be a list, or equal another exercise's prompt.
version: 1
name: Old course
prompts:
  - {id: unit 1, prompt: "Sag: Hallo", answers: [Hello, Hi]}
  - {id: unit 1, prompt: "Sag: Danke", response: Thank you ?(very much)}
  - {id: unit 2, prompt: "Sag: Hallo", responses: Good morning}
  - {id: [easy, numbers], prompt: "7", responses: seven, note: {by: me}}
  - {id: "7", prompt: "12", responses: twelve}
  - {id: a, prompt: "Frag: Tee", responses: [tea please], mistakes: [tee please]}
  - {id: b, prompt: "Frag: Tee", responses: ["Can I have tea?"], translation: "Ask for: tea"}
  - {prompt: "Sag: Ja", responses: [yes]}
  - {id: c, prompt: "Sag: Ja", responses: [yes please]}
