"""Words that say little about a topic, by ISO 639-1 code.

They tell the language of a text, and alone they make no match. They are indexed like any other
word, so one too many here costs little.
"""

_LISTS = {
    "ar": """
        في من على إلى عن مع هل ما ماذا متى أين كيف لماذا هو هي هم هذا هذه ذلك التي الذي أن إن
        كان كانت لا لم قد أو و ثم كل""",
    "cs": """
        a aby ale ani by byl byla bylo být co do i jak jaká jaké jaký jako je jeho jejich jen
        jsem jsou k kde kdo kdy když která které který má mezi na nebo není o od po podle pro
        proč při s se si tak také ten to u v ve z za ze že""",
    "da": """
        af alle at blev blive bliver da de dem den denne der deres det dette dig du efter
        eller en end er et for fra ham han hans har havde have hende hun hvad hvem hvilke
        hvilken hvilket hvis hvor hvordan hvorfor hvornår i ikke jeg kan man med meget mellem
        men mig min mod noget nogle når og også om op os på sig sin skal som til ud under var
        ved vi vil være været""",
    "de": """
        aber alle als also am an auch auf aus bei beim bin bis da damit dann darf das dass dem
        den denn der deren des dessen die dies diese diesem diesen dieser dieses doch du durch
        ein eine einem einen einer eines er es für gibt habe haben hat hatte hatten ich ihm
        ihn ihr ihre ihrem ihren ihrer im in ins ist kann kein keine können man mein meine
        mich mir mit muss müssen nach nicht noch nur ob oder sein seine seinem seinen seiner
        sich sie sind so soll um und uns unter viel viele vom von vor wann war waren warum was
        welche welchem welchen welcher welches wem wen wenn wer werden wie wir wird wo wodurch
        wofür woher womit worden wozu wurde wurden zu zum zur zwischen über""",
    "el": """
        ο η το οι τα του της των τον την τους τις και να σε με για από που πού πώς τι ποιος
        ποια πότε είναι δεν θα στο στη στην στον ένα μια ή ότι""",
    "en": """
        a about after all also am an and any anything are as at be because been before being
        between both but by can could d did didn do does doesn doing don each for from get had
        has have having he hello her here hers hi him his how i if in into is isn it its just
        know like ll m many may me might more most much must my need no nor not of on only or
        other our please re s shall she should so some something such t tell than thank thanks
        that the their them then there these they this those through to too us ve very want
        was we were what when where whether which while who whom whose why will with would you
        your""",
    "es": """
        a al como con cual cuando cuál cuáles cuándo cuánto cuántos cómo de debe del desde
        donde dónde e el ella ellos en entre era es esa ese esta este esto está están fue ha
        han hay la las le les lo los me mi muy más no nos o para pero por porque puede puedo
        que quien quién qué se ser si sin sobre son su sus también tiene un una uno y ya yo él""",
    "fi": """
        ei eivät että he hän hänen ja joka jonka jos jotka kanssa koska kuin kuinka kuka kun
        me mikä miksi milloin minä missä mistä miten mitkä mitä mukaan mutta myös ne niin ole
        oli olivat olla on ovat se sekä sen siitä sitä tai tämä tämän vain voi""",
    "fr": """
        a au aux avec avoir c ce ces cet cette combien comme comment d dans de des doit dont
        du elle elles en entre est et faut il ils j je l la le les leur leurs lui ma mais me
        mes mon n ne nous on ont ou où par pas peut plus pour pourquoi qu quand que quel
        quelle quelles quels qui quoi s sa sans se ses si son sont sur un une vos votre vous y
        à était été être""",
    "hi": """
        का के की को में से पर और है हैं था थे थी यह वह ये वे एक कि जो भी ने नहीं लिए क्या कैसे
        कब कहाँ कौन क्यों""",
    "hu": """
        a akkor ami amely az azt be csak de egy el ez ezt ha hogy hogyan hol is kell ki lehet
        meg mely melyik mi mikor milyen mint mit miért már nem pedig sem szerint vagy van volt
        és""",
    "id": """
        ada adalah akan apa apakah atau bagaimana bahwa berapa dalam dan dapat dari dengan di
        ini itu juga kapan karena ke mana mengapa oleh pada saya sebagai siapa tidak untuk
        yang""",
    "it": """
        a agli ai al all alla alle anche che chi ci come con cosa cui d da dal dalla degli dei
        del dell della delle deve di dove e ed era essere gli ha hanno i il in io l la le lo
        ma mi ne nei nel nell nella non o per perché più posso può qual quale quali quando
        quanti quanto questa questo se si sono su sua sul sulla suo tra un una uno è""",
    "nl": """
        aan al als ben bij dan dat de deze die dit door een en er geen had heb hebben heeft
        het hij hoe hoeveel hun ik in is je kan kunnen maar me met mijn moet naar niet nog of
        om onder ook op over te tot u uit van voor waar waarom wanneer waren was wat we welk
        welke werd wie wij worden wordt ze zich zij zijn zo zou""",
    "no": """
        alle at av ble bli blir blitt da de deg dem den denne der deres det dette disse du
        eller en enn er et etter for fra ha hadde ham han hans har henne hennes hun hva hvem
        hvilke hvilken hvilket hvis hvor hvordan hvorfor i ikke ikkje jeg kan man mange med
        meg mellom men min mot mye må noe noen når og også om opp oss på seg sin sine sitt
        skal slags som så til under ut var ved vi vil være vært å""",
    "pl": """
        a aby ale być był była było co czy dla dlaczego do gdy gdzie i ich ile jak jaka jaki
        jakie jako jego jej jest jeśli kiedy kto która które który lub ma może na nie o od
        oraz po przez przy się są ta tak tego ten to tym w we z za ze że""",
    "pt": """
        a ao aos as até com como da das de deve do dos e ela ele eles em entre era essa esse
        esta este está eu foi há isso já mais mas me meu minha na nas no nos não o onde os ou
        para pela pelo pode por porque posso quais qual quando quanto quantos que quem se sem
        ser seu sobre sua são também tem um uma à é""",
    "ro": """
        a acest această al ale ar au ca care ce cine cu cum când că de despre din este fi fost
        la mai nu o pe pentru prin sau se sunt să un unde unei unui în și""",
    "ru": """
        а без бы был была были было быть в во все где да для до его ее если есть же за и из
        или их к как какая какие какой когда который которые кто ли мне можно мы на не нет но
        о об он она они от по почему при с сколько со так также то у что чтобы это этот я""",
    "sv": """
        alla att av blev bli blir de dem den denna deras dess det detta dig du där då efter
        eller en ett från för ha hade han hans har hon hur i inte jag kan man med mellan men
        mig min mot mycket många måste när någon något och också om på sig sin ska som så till
        under upp ur ut vad var vara varför varit vem vi vid vilka vilken vilket än är""",
    "tr": """
        ama bir bu da daha de değil en gibi hangi her için ile ise kadar kaç ki kim mi mu mı
        mü nasıl ne neden nedir nerede o olan olarak ve veya ya çok şu""",
}
# Chinese and Japanese are read in pairs of characters, whatever the language of the rest.
_UNSPACED = """
    什么 怎么 怎样 如何 是否 哪些 哪里 哪个 可以 为什 请问 多少 能否 么样 么办
    何时 的 了 吗 呢 是 我 和
    です ます すか とは には では から まで どの どう どこ いつ なぜ して する
    した って てい いる の は を に が と で か"""

FUNCTION_WORDS = {code: frozenset(words.casefold().split()) for code, words in _LISTS.items()}
UNSPACED_FUNCTION_WORDS = frozenset(_UNSPACED.split())
