# Invented answers, written and labelled by a language model, on which fit_weights.py fits the default judge's weights.
# Each is right, or wrong in its language, or wrong in its meaning. A slash parts them.
- prompt: "Sag: Meine Schwester wohnt in Bern"
  responses: [My sister lives in Bern.]
  right: My sister lives in the city of Bern / My older sister lives in Bern / My sister lives in Bern now / My sister lives in Bern, Switzerland / Um, my sister live, lives in Bern / My sister's home is in Bern
  language: My sister live in Bern / My sister lives at Bern / My sister lives Bern / Mine sister lives in Bern / My sister in Bern lives / My sister is live in Bern / My sister lives in the Bern
  meaning: My brother lives in Bern / My sister works in Bern / My sister lives in Basel / My sister lived in Bern / Your sister lives in Bern / My sister lives near Bern / Meine Schwester wohnt in Bern
- prompt: "Sag: Ich fahre mit dem Fahrrad zur Arbeit"
  responses: [I go to work by bike., I ride my bike to work.]
  right: I cycle to work / I go to work by bicycle / I get to work by bike / I ride my bicycle to work / I go to work on my bike / I usually go to work by bike / I bike to work / I travel to work by bike
  language: I go to work with bike / I go to work by the bike / I drive with the bike to work / I goes to work by bike / I go work by bike / I ride my bike to the work
  meaning: I go to work by bus / I went to work by bike / I go to school by bike / I have a bike / I go to work / I walk to work
- prompt: "Put into the past: We eat fish."
  responses: [We ate fish.]
  right: We ate fish yesterday / We ate some fish / Last night we ate fish / We ate fish for dinner / We had fish
  language: We eated fish / We ate fishs / We did ate fish / We eaten fish / We was ate fish
  meaning: We eat fish / We are eating fish / We have eaten fish / We will eat fish / We ate meat / We caught fish / They ate fish
- prompt: "Sag: Ich lerne seit drei Jahren Klavier"
  responses: [I have been learning the piano for three years., I have learned the piano for three years.]
  right: I've been learning piano for three years / I have been learning to play the piano for three years / I have been studying the piano for three years / For three years I have been learning the piano / I've been taking piano lessons for three years
  language: I have been learning the piano since three years / I have been learning the piano for three year / I have learning the piano for three years / I has been learning the piano for three years / I have been learning the piano during three years
  meaning: I learn the piano for three years / I have been learning the guitar for three years / I have been learning the piano for two years / I have been teaching the piano for three years / I have been learning the piano
- prompt: "Frag, wann der Film beginnt"
  responses: ["When does the film start?", "What time does the film start?"]
  right: When does the movie start? / When does the film begin? / What time does the movie begin? / Excuse me, when does the film start? / At what time does the film start? / Do you know when the film starts? / Can you tell me when the film starts? / When does the film start tonight?
  language: When starts the film? / When the film starts? / When does the film starts? / When do the film start? / When does film start? / Can you tell me when does the film start? / When is the film start?
  meaning: When does the film end? / Where does the film start? / When did the film start? / The film starts at eight / When does the concert start? / How long is the film?
- prompt: "Sag: Er mag kein Gemüse"
  responses: [He doesn't like vegetables.]
  right: He does not like vegetables at all / He dislikes vegetables / He doesn't like any vegetables / He really doesn't like vegetables / He doesn't like eating vegetables / He doesn't like veggies / He isn't fond of vegetables
  language: He don't like vegetables / He doesn't likes vegetables / He not like vegetables / He likes not vegetables / He doesn't like no vegetables / He isn't like vegetables
  meaning: He likes vegetables / She doesn't like vegetables / He didn't like vegetables / He doesn't like fruit / He doesn't sell vegetables / He doesn't like
- prompt: "Sag: Wenn ich Zeit habe, rufe ich dich an"
  responses: ["If I have time, I will call you."]
  right: I will call you if I have time / If I have time, I'll phone you / I'll ring you if I have time / If I've got time, I'll call you / If I have the time, I will call you / If I have time, I'll give you a call / If I have enough time I will call you later
  language: If I will have time, I will call you / If I have time, I will calling you / If I has time, I will call you / If I have time, will I call you / If I have time, I will call to you
  meaning: If I had time, I would call you / If you have time, I will call you / If I have time, I will visit you / I will call you / If I have money, I will call you / If I have time, I won't call you
- prompt: "Sag: Der Elefant ist schwerer als das Pferd"
  responses: [The elephant is heavier than the horse.]
  right: An elephant is heavier than a horse / The elephant is much heavier than the horse / The elephant weighs more than the horse / The horse is lighter than the elephant / The elephant's heavier than the horse
  language: The elephant is more heavy than the horse / The elephant is heavier as the horse / The elephant is more heavier than the horse / The elephant is heavy than the horse / Elephant is heavier than horse / The elephant is heaviest than the horse
  meaning: The horse is heavier than the elephant / The elephant is lighter than the horse / The elephant is as heavy as the horse / The elephant is faster than the horse / The elephant is heavy / The elephant is heavier than the house
- prompt: "Sag: Ich bin vierzehn Jahre alt"
  responses: [I am fourteen years old., I am fourteen.]
  right: I'm already fourteen / I am fourteen years old now / Hello, I'm fourteen years old / I am a fourteen year old girl / I'm fourteen years of age
  language: I have fourteen years / I am fourteen years / I have fourteen years old / I am fourteen year old / I fourteen years old
  meaning: I am forty years old / I am four years old / She is fourteen / I am old / I was fourteen
- prompt: "Frag: ein Stück Kuchen"
  responses: ["Can I have a piece of cake, please?", I would like a piece of cake.]
  right: Could I have a slice of cake? / I'd like a slice of cake, please / May I have a piece of cake? / I want a piece of cake / Can I get a piece of cake? / I'll have a piece of cake, please / Could you bring me a piece of cake? / I would like one piece of cake / I would like to have a piece of cake / I'd like to order a piece of cake
  language: Can I become a piece of cake? / Can I have piece of cake? / I would like a piece cake / I would a piece of cake / Can I has a piece of cake? / I would like to a piece of cake / I would like a pieces of cake / I would like have a piece of cake
  meaning: Can I have a piece of bread? / I like cake / I have a piece of cake / Can I have two pieces of cake? / Would you like a piece of cake? / Can I have a piece of lake? / I don't want a piece of cake
- prompt: "Frag: eine Fahrkarte nach Leeds"
  responses: [I would like a ticket to Leeds., "A ticket to Leeds, please."]
  right: Can I have a ticket to Leeds? / I need a ticket to Leeds / One ticket to Leeds, please / I'd like to buy a ticket to Leeds / Could I get a train ticket to Leeds, please? / I would like a ticket for Leeds / Can I buy a ticket to Leeds?
  language: I would like ticket to Leeds / I would like a tickets to Leeds / I will a ticket to Leeds / I would like a ticket at Leeds / I would like buy a ticket to Leeds / I want a ticket Leeds / I would like a ticket to the Leeds
  meaning: I would like a ticket from Leeds / I would like a ticket to York / I would like a taxi to Leeds / Where is Leeds? / I would like a ticket / I lost my ticket to Leeds
- prompt: "Frag: Tee mit Zitrone"
  responses: ["Can I have a tea with lemon?"]
  right: I'd like a cup of tea with lemon / Could I have some tea with lemon, please? / Can I have a lemon tea? / I would like tea with lemon / Can I please have a tea with a slice of lemon?
  language: Can I have a tea with lemons in? / Can I a tea with lemon? / Can I have a tea mit lemon? / Can I having a tea with lemon?
  meaning: Can I have a tea without lemon? / Can I have a tea with melon? / Can I have a pea with lemon? / Can I have a tea? / Can I have a beer with lemon? / Can I have a tea with honey? / Can I have a key with lemon?
- prompt: "Frag nach dem Weg zur Post"
  responses: ["Where is the post office?", "How do I get to the post office?"]
  right: Can you tell me the way to the post office? / Where can I find the post office? / Excuse me, where's the nearest post office? / How can I get to the post office? / Do you know where the post office is? / Could you tell me how to get to the post office?
  language: Where the post office is? / Where is post office? / Where are the post office? / How I get to the post office? / Do you know where is the post office? / How do I get at the post office?
  meaning: Where is the police station? / When does the post office open? / Is this the post office? / The post office is over there / Who is the post office? / Where is the office?
- prompt: "Sag: Du musst dein Zimmer aufräumen"
  responses: [You must tidy your room., You have to tidy your room.]
  right: You have to clean your room / You must tidy up your room / You need to tidy your room / You've got to tidy your room / You must tidy your bedroom / You have to clean up your room now
  language: You must to tidy your room / You have tidy your room / You must tidying your room / You must your room tidy / You must tidy you room
  meaning: You can tidy your room / You mustn't tidy your room / I must tidy my room / You must paint your room / You had to tidy your room / You must tidy the kitchen
- prompt: "Sag: Es gibt viele Bäume im Park"
  responses: [There are many trees in the park., There are a lot of trees in the park.]
  right: There are lots of trees in the park / In the park there are many trees / The park has a lot of trees / There are plenty of trees in the park / There are many big trees in the park
  language: There is many trees in the park / It gives many trees in the park / There are much trees in the park / There are many tree in the park / There are many trees in park / There have many trees in the park / There are a lot trees in the park
  meaning: There are few trees in the park / There are many dogs in the park / There were many trees in the park / There are many trees in the garden / There are no trees in the park / Are there many trees in the park?
- prompt: "Make a question: She plays tennis."
  responses: ["Does she play tennis?"]
  right: Does she play tennis too? / Does she often play tennis? / Um, do, does she play tennis? / And does she play tennis?
  language: Does she plays tennis? / Do she play tennis? / Plays she tennis? / Is she play tennis? / Does she playing tennis? / Does she play the tennis?
  meaning: She plays tennis / Did she play tennis? / Can she play tennis? / Does he play tennis? / Does she watch tennis? / Where does she play tennis?
- prompt: "Sag: Ich habe meine Tasche verloren"
  responses: [I have lost my bag., I lost my bag.]
  right: I've lost my handbag / I have just lost my bag / Oh no, I lost my bag / I lost my school bag / I lost my bag this morning / I've lost my bag somewhere
  language: I have lose my bag / I losed my bag / I have my bag lost / I am lost my bag / I have lost mine bag / I has lost my bag
  meaning: I have found my bag / I have lost my bat / I have lost your bag / I lose my bag / I have my bag / I have lost my back
- prompt: "Sag: Mein Vater ist Arzt"
  responses: [My father is a doctor.]
  right: My dad is a doctor / My dad's a doctor / My father works as a doctor / My father is a physician / My daddy is a doctor / My father is a doctor at the hospital
  language: My father is doctor / My father are a doctor / My father is an doctor / My father a doctor / My father he is doctor / My father is Arzt
  meaning: My mother is a doctor / My father is a teacher / My father was a doctor / My father is at the doctor's / My father needs a doctor / My grandfather is a doctor
- prompt: "Sag: Wir haben letzten Sommer unsere Grosseltern besucht"
  responses: [We visited our grandparents last summer.]
  right: Last summer we visited our grandparents / We went to see our grandparents last summer / We visited our grandma and grandpa last summer / Last summer we visited our grandparents in Italy / We went to visit our grandparents last summer
  language: We visit our grandparents last summer / We have visited our grandparents last summer / Last summer visited we our grandparents / We visited our grandparents in last summer / We visited to our grandparents last summer / We visited last summer our grandparents
  meaning: We visited our parents last summer / We visited our grandparents last winter / Our grandparents visited us last summer / We will visit our grandparents next summer / We visited our grandparents / We called our grandparents last summer
- prompt: "Sag: Ich mache meine Hausaufgaben nach dem Essen"
  responses: [I do my homework after dinner., I do my homework after lunch.]
  right: After dinner I do my homework / I always do my homework after dinner / I do my homework after supper / I do my homework right after lunch / I do my homework after I have had dinner
  language: I make my homework after dinner / I do my homeworks after dinner / After dinner do I my homework / I do after dinner my homework / I does my homework after dinner / I do always my homework after dinner
  meaning: I do my homework before dinner / I did my homework after dinner / I do my homework / I watch TV after dinner / I do my housework after dinner / I do my homework during lunch
- prompt: "Sag: Die Katze ist unter dem Bett"
  responses: [The cat is under the bed.]
  right: The cat's underneath the bed / The cat is beneath the bed / The cat is under my bed / There is a cat under the bed / The black cat is under the bed / The cat is hiding under the bed
  language: The cat under the bed / The cat is under bed / The cat are under the bed / Cat is under the bed / The cat is under of the bed
  meaning: The cat is on the bed / The cat is behind the bed / The bed is under the cat / The hat is under the bed / The cat is under the table / The cat is in the bed
- prompt: "Sag: Ich interessiere mich für Geschichte"
  responses: [I am interested in history.]
  right: I'm very interested in history / I find history interesting / History interests me / I have an interest in history / I'm really interested in history
  language: I am interested for history / I am interesting in history / I interest me for history / I am interested on history / I interested in history / I am interest in history
  meaning: I am interested in geography / I am not interested in history / I am good at history / I have history today / I am interested in mystery
- prompt: "Frag, wie viel die Schuhe kosten"
  responses: ["How much are the shoes?", "How much do the shoes cost?"]
  right: How much are these shoes? / What do the shoes cost? / How much do those shoes cost? / What is the price of the shoes? / How much are the shoes, please? / Could you tell me how much the shoes are?
  language: How much is the shoes? / How many are the shoes? / How much cost the shoes? / How much does the shoes cost? / How much the shoes cost? / What cost the shoes?
  meaning: How big are the shoes? / How much are the shirts? / Where are the shoes? / The shoes are expensive / How much were the shoes? / How much?
- prompt: "Put into the passive: Bell invented the telephone."
  responses: [The telephone was invented by Bell.]
  right: The phone was invented by Bell / The telephone was invented by Graham Bell / The telephone was first invented by Bell
  language: The telephone was invent by Bell / The telephone was invented from Bell / The telephone invented by Bell / The telephone were invented by Bell / Telephone was invented by Bell
  meaning: Bell invented the telephone / The telephone is invented by Bell / Bell was invented by the telephone / The television was invented by Bell / The telephone was used by Bell
- prompt: "Sag: Ich stehe um sechs Uhr auf"
  responses: [I get up at six o'clock., I get up at six.]
  right: I get up at six every day / At six o'clock I get up / I get out of bed at six / I wake up at six o'clock / I get up at six in the morning / I usually get up at six
  language: I stand up at six o'clock / I get up on six o'clock / I get up six o'clock / I gets up at six / I get up at six clock / I am get up at six
  meaning: I get up at seven / I go to bed at six / I got up at six / I get up at six thirty / I get up early / I get home at six
- prompt: "Sag: Sie singt sehr gut"
  responses: [She sings very well.]
  right: She sings really well / She is a very good singer / She sings beautifully / She is very good at singing / She sings extremely well
  language: She sings very good / She sing very well / She very well sings / She is sings very well / Her sings very well
  meaning: She sings very badly / She swims very well / He sings very well / She sang very well / She sings very loudly / She sinks very well
- prompt: "Sag, dass du Kopfschmerzen hast"
  responses: [I have a headache.]
  right: I've got a headache / My head hurts / I have a terrible headache / I have got a bad headache today / Sorry, I have a headache / My head aches
  language: I have headache / I have an headache / I has a headache / I am a headache / I have a headaches
  meaning: I have a toothache / I had a headache / I have a cold / Do you have a headache? / I have a head / I don't know
- prompt: "Ask your friend if he has ever been to Rome."
  responses: ["Have you ever been to Rome?"]
  right: Have you been to Rome? / Have you ever visited Rome? / Have you been to Rome before? / Tom, have you ever been to Rome?
  language: Have you ever be to Rome? / Has you ever been to Rome? / Have you ever been at Rome? / Did you ever been to Rome? / Have ever you been to Rome? / Have you ever was in Rome?
  meaning: Have you ever been to Paris? / I have been to Rome / Do you like Rome? / Are you going to Rome? / Have you ever been home?
- prompt: "Sag: Ich werde morgen ein Geschenk kaufen"
  responses: [I will buy a present tomorrow.]
  right: Tomorrow I'll buy a present / I will buy a gift tomorrow / I'm going to buy a present tomorrow / I will get a present for my mum tomorrow / I will buy a birthday present tomorrow
  language: I will to buy a present tomorrow / I will buy present tomorrow / I will bought a present tomorrow / Tomorrow will I buy a present / I will tomorrow a present buy / I will buying a present tomorrow
  meaning: I bought a present yesterday / I will sell a present tomorrow / I will buy a present today / I might buy a present tomorrow / I want a present tomorrow / I will buy a pheasant tomorrow
- prompt: "Sag: Ich warte auf den Zug"
  responses: [I am waiting for the train.]
  right: I'm waiting for my train / I am just waiting for the train / I'm waiting for the train at the station / I am waiting for the train to come / Right now I'm waiting for the train
  language: I am waiting the train / I am waiting on the train station / I waiting for the train / I am wait for the train / I am waiting at the train / I am waiting for train
  meaning: I am waiting for the bus / I was waiting for the train / I am waiting for the rain / I am on the train / The train is waiting for me / I am running for the train
- prompt: "Sag: Ich habe zwei Kaninchen"
  responses: [I have two rabbits., I have got two rabbits.]
  right: I own two rabbits / I've got two bunnies / I have two pet rabbits / I have two little white rabbits / I have two rabbits at home / I keep two rabbits
  language: I have two rabbit / I has two rabbits / I have get two rabbits / I am have two rabbits / I have two Kaninchen / I have a two rabbits
  meaning: I have a rabbit / I have two hamsters / I want two rabbits / I see two rabbits / I have rabbits / I have two habits / I eat two rabbits
- prompt: "Sag: Das ist das beste Buch, das ich kenne"
  responses: [This is the best book I know., That is the best book that I know.]
  right: It's the best book I know / This is the best book that I know of / This book is the best one I know / That's really the best book I know
  language: This is the goodest book I know / This is best book I know / This is the most good book I know / This is the best book what I know / This is the better book I know / This is the best book who I know
  meaning: This is the worst book I know / This is the best film I know / I know this book / This is the best cook I know / This is a book
- prompt: "Lehne höflich ab: Would you like some more?"
  responses: ["No, thank you.", "No, thanks, I am full."]
  right: No thanks / No, thank you very much / No, thank you, I'm full / No thank you, I've had enough / I'm full, thank you
  language: No, thanks you / No, thanks, I full / No, thank
  meaning: Yes, please / Yes, thank you / I am hungry / Good morning / Nein danke
- prompt: "Answer in short: Can you ski? (yes)"
  responses: ["Yes, I can."]
  right: Yes, I can ski / Yes, of course I can / Yeah, I can / Yes, I can ski very well
  language: Yes, I cans / Yes, can I / Yes, I can to ski
  meaning: No, I can't / Yes, I do / Yes, I am / Yes, you can / Yes, I could
- prompt: "Wie heisst das auf Englisch: der Kühlschrank"
  responses: [the fridge, fridge]
  right: a fridge / the refrigerator / refrigerator / It's a fridge / um, the fridge
  language: the fridges is / an fridge / the frige
  meaning: the freezer / the bridge / the cupboard / the oven / the kitchen / cold / Kühlschrank
- prompt: "Sag: Während ich kochte, klingelte das Telefon"
  responses: ["While I was cooking, the phone rang."]
  right: The phone rang while I was cooking / While I was cooking, the telephone rang / When I was cooking, the phone rang / While I was cooking dinner, my phone rang / I was cooking when the phone rang
  language: While I was cooking, the phone ringed / While I cooking, the phone rang / During I was cooking, the phone rang / While I were cooking, the phone rang / While I was cook, the phone rang / While I was cooking, rang the phone
  meaning: While I am cooking, the phone rings / While I was sleeping, the phone rang / While I was cooking, the doorbell rang / The phone rang / After I was cooking, the phone rang
- prompt: "Sag: Er hat mir sein Fahrrad geliehen"
  responses: [He lent me his bike.]
  right: He lent his bike to me / He lent me his bicycle / He let me borrow his bike / He lent me his new bike / He loaned me his bike
  language: He borrowed me his bike / He lended me his bike / He lent me he's bike / He lent to me his bike / He lent I his bike
  meaning: I lent him my bike / He sold me his bike / He lent me his book / He lends me his bike / He lent me her bike / He stole my bike
- prompt: "Sag: Die Kinder sind müde"
  responses: [The children are tired.]
  right: The kids are tired / The children are very tired / The children are sleepy / The children feel tired / The children are exhausted / All the children are tired
  language: The childs are tired / The children is tired / The childrens are tired / The children tired / The children are tire / The children have tired
  meaning: The child is tired / The children are hungry / The parents are tired / The children are tiring / The chickens are tired / The children are fired
- prompt: "Frag, ob du das Fenster öffnen darfst"
  responses: ["May I open the window?", "Can I open the window?"]
  right: Could I open the window, please? / Is it okay if I open the window? / Can I open a window? / Do you mind if I open the window? / Am I allowed to open the window? / Excuse me, may I please open the window?
  language: May I to open the window? / Can I open window? / Can I the window open? / Can I opening the window? / Can me open the window?
  meaning: Can I close the window? / Can you open the window? / Must I open the window? / Can I open the door? / I can open the window / Open the window
- prompt: "Sag: Im Winter ist es kalt"
  responses: [It is cold in winter.]
  right: In winter it's cold / It's cold in the winter / It is very cold in winter / Winter is cold / The weather is cold in winter / It gets cold in winter
  language: Is cold in winter / In winter is it cold / It is cold at winter / It makes cold in winter / It cold in winter / It is cold on winter
  meaning: It is warm in winter / It is cold in summer / It is cold / It is old in winter / I have a cold in winter / It snows in winter
- prompt: "Lies vor und ergänze: Mandy ___ a little soup. (eat, past)"
  responses: [Mandy ate a little soup.]
  right: Mandy ate a little bit of soup / Mandy ate a little soup today / Mandy, Mandy ate a little soup
  language: Mandy eated a little soup / Mandy ate a little soups / Mandy eat a little soup
  meaning: Andy ate a little soup / Randy ate a little soup / Mandy ate a little soap / Mandy made a little soup / Mandy hates a little soup / Mandy ate a lot of soup
- prompt: "Sag: Ich freue mich auf die Ferien"
  responses: [I am looking forward to the holidays.]
  right: I'm really looking forward to the holidays / I am looking forward to the vacation / I'm looking forward to my holidays / I'm looking forward to the summer holidays / I can't wait for the holidays
  language: I am looking forward the holidays / I am looking forward for the holidays / I looking forward to the holidays / I am look forward to the holidays / I am looking forward on the holidays
  meaning: I am looking for the holidays / I am on holiday / I am looking forward to the weekend / I hate the holidays
- prompt: "Sag: Ich kann Gitarre spielen"
  responses: [I can play the guitar.]
  right: I can play guitar / I know how to play the guitar / I am able to play the guitar / I can play the guitar very well / I can also play the guitar
  language: I can playing the guitar / I can to play the guitar / I can the guitar play / I can plays the guitar / I can play on guitar
  meaning: I wish I could play the guitar / I can't play the guitar / I want to play the guitar / I can play the violin / I hope I can play the guitar / He says I can play the guitar / I could play the guitar / Can I play the guitar?
- prompt: Where do you live?
  responses: ["I live in {a town or country}."]
  right: I live in Zurich / I live in Spain / I live in a small village / I live in Winterthur with my family / Well, I live in New York / I live in the south of France
  language: I lives in Zurich / I live Zurich / I am live in Spain / I live at Spain / I living in Berlin / I live in small village
  meaning: I live in / I work in Zurich / I live in banana / I lived in Spain / I am twelve / I live in happy
- prompt: What is your favourite food?
  responses: ["My favourite food is {a food}."]
  right: My favourite food is pizza / My favorite food is spaghetti with tomato sauce / My favourite food is sushi because it is healthy / Pizza is my favourite food / My favourite dish is fish and chips / My favourite food is chocolate
  language: My favourite food are pizza / My favourite food pizza / Me favourite food is rice / My favourite food is a spaghettis / My favourite food is Kartoffeln
  meaning: My favourite food is football / My favourite colour is red / My favourite food is / My favourite food is blue / My favourite food is Monday
- prompt: What do you like doing in your free time?
  responses: ["I like {doing something}."]
  right: I like reading / I like playing computer games with my friends / I love swimming / I enjoy drawing pictures / In my free time I like listening to music / I really like riding my bike / I like going to the cinema
  language: I like play football / I likes reading / I like listening music / I like going to cinema / I am like swimming / I like read books
  meaning: I like / I hate reading / I don't like swimming / My name is Eva / I like the
- prompt: What did you do last weekend?
  responses: ["I {did something}."]
  right: I played football / I went to the zoo with my parents / Last weekend I visited my aunt / I watched a film and ate popcorn / I stayed at home / I did my homework
  language: I goed to the zoo / I went to zoo / I was play football / I buyed a book / I played with mine friends
  meaning: I play football / I will go to the zoo / I like pizza / I / I am twelve years old
- prompt: Introduce yourself.
  responses: ["My name is {a name}."]
  right: My name is Xenia / Hello, my name is Luca Meier / I'm Fatima / My name's Jo / I am called Ravi / Hi, my name is Nils and I am eleven
  language: My name Lena / Me name is Tom / My name are Paul / I name is Sara / My names is Ali
  meaning: My name is / My name is twelve / His name is Tom / What is your name? / My name is very hungry / I am tired
- prompt: "Picture: What is the woman doing?"
  responses: [The woman is painting a wall., She is painting the wall., painting a wall]
  right: The lady is painting the wall blue / She is painting a wall with a big brush / A young woman is painting the wall of her room / She's putting paint on the wall / The woman is standing on a ladder and painting the wall / Painting the wall happily / The girl is painting the walls / She is painting her room
  language: The woman painting a wall / She is paint the wall / The woman is painting wall with brush / She is painting the wall by a brush / The woman who wear a hat is painting the wall / The women is painting a wall / She is paintting the wall
  meaning: The woman is standing on a ladder / She is cleaning the wall / She is working / The woman is holding a brush / The wall is blue / She is painting a picture / She is happy / paint
- prompt: "Picture: What is happening?"
  responses: [A girl is feeding the ducks., The girl is feeding ducks., A girl is giving bread to the ducks.]
  right: A little girl is feeding some ducks at the pond / She is feeding the ducks / The child is throwing bread to the ducks / The ducks are being fed by a girl / A kid is giving the ducks some food / A girl in a red coat is feeding three ducks / The girl is feeding the birds / There is a girl feeding the ducks / The girl is giving food to a duck
  language: A girl feeding the ducks / A girl is feed the ducks / Girl is feeding ducks / A girl is feeding to the ducks / The girl is giving breads for ducks / A girl with red coat is feeding the ducks in park / The girl are feeding the duks
  meaning: A girl is watching the ducks / The ducks are swimming / A girl is in the park / A girl is eating bread / The ducks are feeding the girl / It is a sunny day / A girl is playing with the ducks / Ducks
- prompt: "Picture: What is the man doing?"
  responses: [The man is fixing a bike., The man is repairing his bicycle., fixing a bike]
  right: He is fixing his bike / He is repairing a broken bicycle in the garage / The guy is mending a bike / The mechanic is repairing the wheel of the bike / He's trying to fix his bike / Repairing the bicycle / The man is working on his bike / The old man is fixing a bike for his son / He is using some tools to repair the bike
  language: He fixing his bike / The man is fix a bike / The man is repairing bicycle / He is repairing a bike which is broke / He is fixing the bike by tools / The man is fixing a bikes / He try to fix the bike
  meaning: He is riding a bike / The man is sitting on the floor / He is looking at a bike / The man is fixing a car / He is buying a bike / The man has a bike / He is busy / The man is holding a tool
- prompt: "Picture: What is happening?"
  responses: [A boy is blowing out candles., The boy is blowing out the candles on his cake., A boy is blowing out his birthday candles.]
  right: He is blowing out the candles / A child is blowing out the candles on a birthday cake / The little boy is making a wish and blowing out the candles / A happy kid is blowing out five candles at his party / The candles are being blown out by the boy / It's his birthday and the boy is blowing out the candles / A boy is blowing the candles out
  language: A boy is blow out the candles / The boy blowing out candles on cake / A boy is blowing out candles in his birthday / Boy is blowing out the candle on the his cake / A boy who have a birthday is blowing out the candles
  meaning: A boy is eating a cake / It is a birthday party / The boy is lighting the candles / A boy is smiling / The boy is looking at the cake / There are five candles / The boy is having a good time / A boy is baking a cake
- prompt: "Picture: What is the dog doing?"
  responses: [The dog is digging a hole., It is digging a hole., digging]
  right: The dog is digging / The puppy is digging a hole in the garden / He is digging in the ground / The brown dog is digging a deep hole for its bone / Digging a big hole / It's making a hole in the ground / The dog is digging up the lawn
  language: The dog digging a hole / The dog is diging a hole / The dog is digging hole in garden / It is dig a hole / The dog is digging a hole for hide his bone
  meaning: The dog is barking / The dog is playing / It is looking for food / The dog is in the garden / The dog is dirty / The dog is sleeping in a hole / running
- prompt: "Picture: What is happening?"
  responses: [A nurse is giving the man an injection., The man is getting an injection., The nurse is giving a patient a shot.]
  right: A nurse is giving an injection to a man / The patient is getting a shot from the nurse / She is giving him an injection / A doctor is injecting the man / The man is receiving an injection in his arm / A man is being given an injection at the hospital / The woman is giving the man a vaccination / He is having an injection
  language: A nurse is giving injection to man / The man is get an injection / The nurse giving the man a shot / A nurse is giving a injection for the man / The man is injected by nurse who wear white
  meaning: The man is sick / A nurse is talking to the man / The man is in hospital / The man is giving the nurse an injection / The nurse is helping the man / A man is afraid / The nurse is giving the man a pill
- prompt: "Picture: What is the girl doing?"
  responses: [The girl is building a sandcastle., She is making a sandcastle., building a sandcastle]
  right: She is building a castle out of sand / The little girl is making a big sandcastle on the beach / The child is building a sand castle / Making a sandcastle by the sea / She is sitting on the beach and building a sandcastle / She's using a bucket to build a sandcastle
  language: She is building sandcastle / The girl build a sandcastle / She is building a sandcastle in beach / The girl is make a castle with sands / She building a sandcastle
  meaning: She is playing / The girl is sitting on the beach / She is building a house / The girl is on holiday / She is destroying a sandcastle / The girl is holding a bucket / sand
- prompt: "Picture: What is happening?"
  responses: [A man is pushing a car., The man is pushing his car., A man is pushing a broken car.]
  right: He is pushing a car / A tired man is pushing his red car up the hill / The driver is pushing the car along the road / The car is being pushed by a man / Someone is pushing a car / The car has broken down, so the man is pushing it / A guy is pushing a vehicle / The man is trying hard to push his car
  language: A man is push a car / Man is pushing car / A man pushing the car on road / The man is pushing his car because it is broke down / A man is pushing a car with hardly
  meaning: A man is driving a car / The car is broken / A man is pulling a car / A man is standing behind a car / The man is pushing a cart / A man needs help / The man is tired
- prompt: "Picture: What is the cook doing?"
  responses: [The cook is tasting the soup., He is tasting soup., The chef is trying the soup.]
  right: He is tasting the soup with a spoon / The man is tasting some soup in the kitchen / The chef is checking the taste of the soup / He is trying the soup that he made / The cook is sampling his soup / He is having a taste of the soup
  language: He is taste the soup / The cook tasting soup / He is tasting the soup by spoon / The cook is tasting a soups / He is tasting the soup which made by him
  meaning: He is cooking / The cook is serving the soup / He is holding a spoon / The cook is in the kitchen / He is washing the pot / The soup is hot / The cook is hungry
- prompt: "Picture: What is happening?"
  responses: [Two children are flying a kite., The children are flying a kite., The kids are playing with a kite.]
  right: They are flying a kite / A boy and a girl are flying a kite in the park / Some kids are flying a colourful kite on a windy day / Two friends are playing with their kite / A kite is being flown by two children / The children are running and flying kites
  language: Two children is flying a kite / The childrens are flying kite / Two child are flying a kite / They flying a kite in the sky / The kids are play with a kite
  meaning: The children are running / It is windy / The children are playing / There is a kite / Two children are flying / The children are making a kite / They are having fun
- prompt: "Describe the picture."
  responses: [An old woman is knitting a scarf., The grandmother is knitting., A woman is knitting a scarf.]
  right: She is knitting a long scarf / An old lady is sitting in a chair and knitting / A grandma is making a scarf with wool / The elderly woman is knitting something for her grandson / I can see a woman who is knitting a scarf / A lady with glasses is knitting a red scarf
  language: An old woman knitting scarf / A old woman is knitting a scarf / The grandmother is knit a scarf / She is knitting a scarf to his grandson / Old woman is sit and knitting
  meaning: An old woman is sitting / A woman is wearing a scarf / The grandmother is sleeping / She is old / A woman is buying wool / I don't know
- prompt: "Picture: What is the boy doing?"
  responses: [The boy is climbing a ladder., He is climbing up a ladder., climbing a ladder]
  right: He is going up a ladder / The kid is climbing the ladder carefully / The boy is climbing a ladder to pick apples / Climbing up the ladder / A young boy is climbing a tall wooden ladder / He is climbing onto the roof on a ladder
  language: He climbing a ladder / The boy is climb ladder / He is climbing a ladder for pick apples / The boy is climbing on ladder / He is claiming a ladder
  meaning: He is carrying a ladder / The boy is falling / He is climbing a tree / The boy is brave / He is standing next to a ladder / He is picking apples / ladder
- prompt: "Frag: Wo ist der Hyde Park?"
  responses: ["Where is Hyde Park?"]
  right: Where can I find Hyde Park? / Can you tell me where Hyde Park is? / Excuse me, where exactly is Hyde Park? / How do I get to Hyde Park?
  language: Where is the Hyde Park? / Where is a Hyde Park? / Where Hyde Park? / Where is it Hyde Park? / Where are Hyde Park?
  meaning: Where is the car park? / What is Hyde Park? / How big is Hyde Park? / I am in Hyde Park
- prompt: "Sag: Ich möchte ein Omelett zum Frühstück"
  responses: [I would like an omelette for breakfast.]
  right: For breakfast I'd like an omelette / Can I have an omelette for my breakfast? / I'd like a cheese omelette for breakfast / I would like to eat an omelette for breakfast
  language: I would like omelette for breakfast / I would like an omelette for the breakfast / I would like an omelette to breakfast / I would like a omelette for breakfast / I would like an omelette breakfast
  meaning: I like omelettes for breakfast / I had an omelette for breakfast / I would like an omelette for lunch / I would like to make breakfast
- prompt: "Sag: Wir fliegen im Juli nach Kanada"
  responses: [We are flying to Canada in July.]
  right: In July we're flying to Canada / We are going to Canada by plane in July / We're all flying to Canada in July / We are flying to Canada this July
  language: We are flying to the Canada in July / We are flying to Canada in the July / We are flying in Canada in July / We are flying after Canada in July / We are flying to Canada on July / We are flying to Canada at July / We are flying Canada in July
  meaning: We are flying from Canada in July / We are driving to Canada in July / We are moving to Canada in July / We are living in Canada in July
- prompt: "Sag: Ich mache ein Foto von meinem Hund"
  responses: [I am taking a photo of my dog.]
  right: I'm taking a picture of my dog / I am taking a photograph of my dog / I am photographing my dog / I'm just taking a photo of my little dog
  language: I am making a photo of my dog / I am doing a photo of my dog / I am taking a photo from my dog / I am taking photo of my dog / I am taking a photo my dog
  meaning: I am drawing a picture of my dog / I am looking at a photo of my dog / I am taking a photo with my dog / I am taking my dog for a walk / I am showing a photo of my dog
- prompt: "Sag: Ich gehe um neun ins Bett"
  responses: [I go to bed at nine.]
  right: I go to sleep at nine / At nine I go to bed / I go to bed at nine o'clock in the evening / My bedtime is nine o'clock / I normally go to bed at about nine
  language: I go to the bed at nine / I go in bed at nine / I go to bed at the nine / I go to bed by nine clock / I go bed at nine / I go to bed in nine
  meaning: I go to school at nine / I get up at nine / I make my bed at nine / I go to bed after nine / I read in bed at nine
- prompt: "Frag: eine Serviette"
  responses: ["Can I have a napkin, please?"]
  right: Could I have another napkin? / I need a napkin / Could you pass me a napkin, please? / I'd like a paper napkin / Can I have a serviette? / Do you have a napkin for me?
  language: Can I have napkin, please? / I would like napkin / Can I have a the napkin? / Can I become a napkin? / Give me please napkin
  meaning: Can I have a pumpkin? / Can I have a nap? / I have a napkin / Can I wash a napkin? / Is this your napkin?
