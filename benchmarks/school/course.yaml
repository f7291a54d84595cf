# A school course for German-speaking twelve-year-olds. README.md describes its answers.
version: 2
title: English, year 7
exercises:
  # Tenses
  - prompt: "Say what your sister is doing now: she / read / a book"
    responses:
      - She is reading a book.
      - My sister is reading a book.
  - prompt: "Put into the simple past: I go to the cinema with my friends."
    responses:
      - I went to the cinema with my friends.
  - prompt: "Say in the present perfect: Tom / lose / his keys"
    responses:
      - Tom has lost his keys.
  - prompt: "Talk about your plan with \"going to\": we / visit / our grandparents / on Sunday"
    responses:
      - We are going to visit our grandparents on Sunday.
  - prompt: "Simple present: my dad / wash / the car / every Saturday"
    responses:
      - My dad washes the car every Saturday.
  - prompt: "Past progressive: they / play tennis / when it started to rain"
    responses:
      - They were playing tennis when it started to rain.
  - prompt: "Make a prediction with \"will\": it / be sunny / tomorrow"
    responses:
      - It will be sunny tomorrow.
  - prompt: "Sag: Ich wohne seit fünf Jahren in Bern."
    responses:
      - I have lived in Bern for five years.
      - I have been living in Bern for five years.
  - prompt: "Put into the simple past: She buys a new bike."
    responses:
      - She bought a new bike.
  - prompt: "Say that your homework is done. Use \"already\"."
    responses:
      - I have already done my homework.
      - I have already finished my homework.
  # Modals
  - prompt: "Sag: Ich kann sehr gut schwimmen."
    responses:
      - I can swim very well.
  - prompt: "Frag höflich, ob du das Fenster öffnen darfst."
    responses:
      - (Can | May) I open the window ?please
  - prompt: "Give advice with \"should\": your friend has toothache (go / dentist)"
    responses:
      - You should go to the dentist.
  - prompt: "Sag: Du darfst hier nicht rennen."
    responses:
      - You mustn't run here.
      - You are not allowed to run here.
  - prompt: "Sag: Ich muss mein Zimmer aufräumen."
    responses:
      - I (have to | must) tidy my room.
  - prompt: "Say what you could do at five: ride a bike"
    responses:
      - I could ride a bike when I was five.
  # Questions
  - prompt: "Ask your partner where she lives."
    responses:
      - Where do you live?
  - prompt: "Frag, wann der Film anfängt."
    responses:
      - When does the film start?
      - What time does the film start?
  - prompt: "Frag deinen Freund, ob er Geschwister hat."
    responses:
      - Do you have any brothers or sisters?
      - Have you got any brothers or sisters?
  - prompt: "Ask about the words in capitals: Lisa ate A PIZZA last night."
    responses:
      - What did Lisa eat last night?
  - prompt: "Frag nach dem Weg zum Bahnhof."
    responses:
      - How do I get to the station?
      - Can you tell me the way to the station?
      - Where is the station?
  - prompt: "Frag, wie viel das T-Shirt kostet."
    responses:
      - How much is the T-shirt?
      - How much does the T-shirt cost?
  - prompt: "Ask a friend: ever / be / to London?"
    responses:
      - Have you ever been to London?
  - prompt: "Frag, wem diese Tasche gehört."
    responses:
      - Whose bag is this?
  # Negation
  - prompt: "Make it negative: He likes vegetables."
    responses:
      - He doesn't like vegetables.
  - prompt: "Make it negative: We watched TV yesterday."
    responses:
      - We didn't watch TV yesterday.
  - prompt: "Sag: Es ist keine Milch im Kühlschrank."
    responses:
      - There is no milk in the fridge.
      - There isn't any milk in the fridge.
  - prompt: "Sag: Ich habe kein Haustier."
    responses:
      - I don't have a pet.
      - I haven't got a pet.
  - prompt: "Sag: Meine Schwester trinkt nie Kaffee."
    responses:
      - My sister never drinks coffee.
  - prompt: "Give a short answer: Are your parents at home? (no)"
    responses:
      - No, they aren't.
      - No, they are not.
  # Conditionals
  - prompt: "Make a sentence with \"if\": it / rain → we / stay at home"
    responses:
      - If it rains, we will stay at home.
  - prompt: "Sag: Wenn ich reich wäre, würde ich ein Pferd kaufen."
    responses:
      - If I (were | was) rich, I would buy a horse.
  - prompt: "Warn your friend with \"if\": you / not hurry → you / miss the bus"
    responses:
      - If you don't hurry, you will miss the bus.
  - prompt: "Sag: Wenn ich Zeit habe, werde ich dir helfen."
    responses:
      - If I have time, I will help you.
  # Comparatives
  - prompt: "Compare: an elephant / big / a horse"
    responses:
      - An elephant is bigger than a horse.
  - prompt: "Sag: Mathe ist schwieriger als Englisch."
    responses:
      - Maths is more difficult than English.
  - prompt: "Use the superlative: Mia / good / player / in our team"
    responses:
      - Mia is the best player in our team.
  - prompt: "Sag: Ich bin so groß wie meine Mutter."
    responses:
      - I am as tall as my mother.
  # Translation
  - prompt: "Übersetze: Mein Vater ist Arzt."
    responses:
      - My father is a doctor.
  - prompt: "Übersetze: Ich habe zum Geburtstag ein Handy bekommen."
    responses:
      - I got a mobile phone for my birthday.
  - prompt: "Übersetze: Die Kinder spielen gerade im Garten."
    responses:
      - The children are playing in the garden.
  - prompt: "Übersetze: Ich fahre mit dem Bus zur Schule."
    responses:
      - I go to school by bus.
      - I take the bus to school.
  - prompt: "Übersetze: Ich freue mich auf die Ferien."
    responses:
      - I am looking forward to the holidays.
  - prompt: "Übersetze: Ihr Haus ist sehr alt. (Tom und Anna)"
    responses:
      - Their house is very old.
  - prompt: "Übersetze: Kannst du mir deinen Bleistift leihen?"
    responses:
      - Can you lend me your pencil?
      - Can I borrow your pencil?
  - prompt: "Übersetze: Ich habe Angst vor Spinnen."
    responses:
      - I am afraid of spiders.
  # Numbers, dates and money
  - prompt: "Wie spät ist es? 7:30"
    responses:
      - It is 7:30.
  - prompt: "Sag: Mein Geburtstag ist am 3. Mai."
    responses:
      - My birthday is on May 3.
  - prompt: "Sag: Das Buch kostet £4.50."
    responses:
      - The book costs £4.50.
      - The book is £4.50.
  - prompt: "Sag: Es sind heute minus fünf Grad."
    responses:
      - It is -5 degrees today.
  - prompt: "Sag: In meiner Klasse sind 24 Schüler."
    responses:
      - There are 24 (pupils | students) in my class.
  - prompt: "Sag: Die Schule beginnt um Viertel nach acht."
    responses:
      - School starts at quarter past eight.
  # About oneself
  - prompt: "What's your name?"
    responses:
      - My name is {a name}.
      - I am {a name}.
  - prompt: "How old are you?"
    responses:
      - I am {a number} years old.
      - I am {a number}.
  - prompt: "What do you like doing in your free time?"
    responses:
      - I like {doing something}.
      - In my free time I like {doing something}.
  - prompt: "What did you do last weekend?"
    responses:
      - I {did something} ?(last weekend).
      - Last weekend I {did something}.
  - prompt: "What is your favourite food?"
    responses:
      - My favourite food is {a food}.
  - prompt: "What do you want to be when you grow up?"
    responses:
      - I want to be {a job}.
      - I would like to be {a job}.
  # Reading aloud
  - prompt: "Read aloud: The weather is lovely today."
    responses:
      - The weather is lovely today.
    exact: yes
  - prompt: "Read aloud: Three brothers are thinking about their mother."
    responses:
      - Three brothers are thinking about their mother.
    exact: yes
