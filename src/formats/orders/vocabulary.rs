//! The words of the order language. The grammar speaks of terms, and this table gives each term
//! its synonyms.

use std::collections::HashMap;
use std::sync::LazyLock;

/// Defines `Term`, with the synonyms beside each.
macro_rules! terms {
    ($($group:ident { $($(#[$doc:meta])* $term:ident = $synonyms:literal,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Term { $($($(#[$doc])* $term,)*)* }

        const SYNONYMS: &[(Term, Group, &str)] = &[$($((Term::$term, Group::$group, $synonyms),)*)*];
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    /// Starts an order. It may also end in -s or -ing, as in `Heron fires at Shrike`.
    Verb,
    /// A verb within a move.
    MoveVerb,
    /// Any other word of a move.
    MoveWord,
    Other,
    /// Of an order that only some games have. It counts only where a rule asks for it by name, so
    /// that it changes nothing in the other games. It may end in -s or -ing.
    Special,
}

// Synonyms are in lower case and without apostrophes. A verb's first one is the manual's.
terms! {
    Verb {
        Fire = "fire|shoot|open fire|open up|target|engage|concentrate|concentrate fire|focus|\
            focus fire|concentrate all fire|focus all fire|keep firing|continue firing|\
            keep shooting|switch fire|shift fire|switch target|switch targets|change target|\
            split fire|split my fire|blast|kill|hit|pound|hammer|unload|finish off|take out|sink|\
            destroy|lock on|lock onto|let loose|dump|prioritise|prioritize|tgt|->|=>|\
            target priority|priority|fire away|take a shot|take a pot shot|have a go|let rip|\
            let fly|lay into|pile into|pour it into|blow up|shell|zap|nail|let him have it|\
            let her have it|let them have it|commence firing|commence fire|loose|open fire with|\
            give|take|priority target|target priorities|primary target|targets in order|fire with|\
            shoot with",
        Attack = "attack|strike|bomb|strafe|make an attack run|attack run|torpedo run|go for|\
            send them after|send them at|send it after|send it at|send them against",
        FireEverything = "alpha strike|alpha-strike|alpha",
        FireAtWill = "fire at will|weapons free|guns free|free fire|fire as they bear|\
            fire as you bear|fire when ready|resume fire|resume firing|engage at will|\
            shoot at will|return fire|pick your own targets|choose your own targets|dont hold fire|\
            do not hold fire|guns blazing|all guns blazing",
        HoldFire = "hold fire|cease fire|ceasefire|cease firing|hold all|hold all fire|cease all|\
            cease all fire|hold your fire|hold my fire|hold her fire|hold its fire|hold their fire|\
            hold weapons|hold all weapons|dont fire|do not fire|dont shoot|do not shoot|\
            dont open fire|do not open fire|do not engage|dont engage|no fire|no firing|\
            no shooting|not firing|stop firing|stop shooting|check fire|weapons tight|weapons hold|\
            guns tight|guns silent|dont use|do not use|nobody fires|nobody fire|no one fires|\
            no one fire|nobody shoots|nobody shoot|without firing|without shooting|stay silent|\
            keep silent|remain silent|no ship fires|no ship shall fire|no ship will fire|\
            no ship is to fire|no ship may fire|no ships fire",
        Hold = "hold|save|hold back|keep|hold on to|hold onto|reserve|conserve|not with|not using|\
            leave out",
        Aim = "aim",
        Repair = "repair|fix|mend|dcp|dcps|damage control|damage control party|\
            damage control parties|repairs|damage control to work on|work on|\
            damage control to repair|damage control to fix|patch up",
        Defend = "defend|protect|guard|cover|provide cover|adfc|adaf|area defence|area defense|\
            give area defence|give cover|give her area defence|shield|provide area defence|\
            give covering fire|anti-fighter cover|point defence cover|air cover|look after|\
            adaf cover|adfc cover",
        Launch = "launch|scramble|deploy|send out|send|sortie|put up|release|take off|send up|\
            fly off",
        Recover = "recover|land|recall|retrieve|bring back|bring in|pick up",
        Salvo = "salvo|salvoes|salvo missile|salvo missiles|sml",
        Missile = "missile",
        Mine = "mine|lay mine|lay mines|lay a mine|drop mine|drop mines|drop a mine",
        Sweep = "sweep|sweep mines|sweep for mines|clear mines",
        Scan = "scan|identify|id|ping|active scan|sensor sweep|sensors|run a scan|take a look|\
            get a scan|get me a scan|have a look|look|check out|sweep sensors|active sensors|\
            enhanced sensors|superior sensors|scanners",
        EcmOn = "ecm on|turn on ecm|turn ecm on|switch on ecm|switch ecm on|activate ecm|\
            engage ecm|start jamming|jam",
        EcmOff = "ecm off|turn off ecm|turn ecm off|switch off ecm|switch ecm off|deactivate ecm|\
            stop jamming",
        Jump = "jump|jump out|jump away|ftl out|engage ftl|engage jump engines",
        Ram = "ram",
        Surrender = "surrender|strike colours|strike colors|strike our colours|strike the colours",
        Clear = "clear|clear orders|clear all|clear all orders|cancel all|cancel orders|\
            cancel all orders|cancel my orders|cancel everything",
        Truce = "truce|keep truce|keep a truce|keep the truce|make a truce|call a truce",
        EndTruce = "end truce|end the truce|break truce|break the truce|cancel truce|\
            cancel the truce|no truce|truce over|truce is over|cancel hold fire",
        Cancel = "cancel|dont|do not|belay|abort|stop|no",
        Intercept = "intercept|dogfight",
        Screen = "screen|escort|cap|fly cap|fly escort|fly cover|combat air patrol|\
            keep them as escort|as escort|act as escort",
        MoveTo = "move|go|fly|head|proceed|send them|send it",
        Return = "return|rtb|go home|come home|head home|fly home|come back|go back|head back|\
            fly back|land|dock|rearm|re-arm",
        Follow = "follow|shadow|tail|trail|accompany|form on|form up on|form up with|keep station|\
            hold station|maintain station|take station|keep formation|hold formation|\
            maintain formation|stay in formation|stay with|stick with|stick to|stay close|\
            keep close|stick close|stay near|stay next to|stay beside|stay alongside|keep up with|\
            keep pace with|fall in|stay behind|match course and speed|match speed and course|\
            keep following|fall in astern of|fall in behind|conform to|tuck in behind|rejoin|join|\
            join up with|form up behind|line up behind|stay astern of",
        CloseOn = "close|close in|close range|close the range|close distance|close the distance|\
            close the gap|chase|pursue|approach|charge|hunt|run down|go after|head for|make for|\
            steer for|head straight for|go straight for|head straight at|go straight at|\
            set course for|get closer|get close|keep closing|advance on|bear down|chase down|\
            hunt down|chase after|move in on|home in on|run at",
        KeepRange = "keep|stay|hold|maintain|remain|stand off|standoff|close to|open to|get to|\
            try to keep|try to stay|get",
        SameAs = "same as|the same as|do the same as|does the same as|same orders as|copy|match|\
            as per|as|like|=|copy whatever|do whatever|do what|mirror|mimic",
        SameMoveAs = "same move as|same movement as|same plot as|same manoeuvre as|\
            same maneuver as|same course and speed as|move as|move with|move the same as",
        SameFireAs = "same target as|same targets as|same fire as|fire at same target as|\
            fire at the same target as|fire on the same target as|shoot the same target as",
        SameAsLastTurn = "same as last turn|the same as last turn|same orders as last turn|\
            same move as last turn|same as last time|as last turn|repeat last turn|repeat|\
            repeat last orders|repeat last move|repeat orders|repeat last turns orders|same again|\
            same as before|as before|do the same as last turn",
        Ditto = "ditto|likewise|do the same|does the same|same as above|as above|too|as well",
    }
    MoveVerb {
        Turn = "turn|come|bear|veer|swing|wheel|break|bank|head|come round|come around|\
            alter course|change course|rotate|spin|pivot|yaw|rotation|haul|alter|swing round|\
            peel off|peel|angle|jink|bring her round|bring her around|bring it round|\
            bring it around|bring her about|rot|thrust to turn|thrust on turning|straighten up|\
            straighten",
        Faster = "accelerate|accel|acc|speed up|up|faster|increase|increase speed|\
            increase velocity|raise speed|pick up speed|add|gain|boost|take it up|take her up|\
            build up|push it up|crank it up|bump|into speed|thrust into speed|thrust on speed|\
            thrust to accelerate|of acceleration|acceleration|quicker|is increased|is raised",
        Slower = "decelerate|decel|dec|deaccelerate|brake|slow|slow down|speed down|down|slower|\
            reduce|reduce speed|reduce velocity|decrease|decrease speed|decrease velocity|\
            cut speed|drop speed|drop|lose|ease off|ease back|take it down|take her down|back off|\
            shed|throttle back|slow up|bleed off|bleed|off the speed|off speed|off her speed|\
            off my speed|off our speed|of deceleration|deceleration|braking|knock off|take off|\
            is reduced|is decreased|is lowered",
        Keep = "keep|hold|maintain|same|stay on|stay at|remain at|remain on|continue on|\
            continue at|no change of|no change in|no change to|dont change|do not change|leave at|\
            leave it at|leave her at|stay|remain|no change to the|leave|stay the same|stays at|\
            remains at",
        Burn = "burn|md|mb|main drive|main drives|main engine|main engines|mains|main|main burn|\
            main drive burn|drive|thrust|engines|fire main drive|fire the main drive|\
            fire the main engine|fire main engine|light the engine|engine|light the drive|\
            light up the drive|light the main drive",
        Push = "push|thrusters|thruster|sideslip|slide|slip|shift|nudge|sidestep|side step|\
            fire thrusters|fire the thrusters|strafe left|translate|strafe|side thrusters",
        Face = "face|facing|point at|point toward|point towards|point the bow at|\
            point the nose at|nose at|bow at|aim the bow at|aim the nose at",
        Roll = "roll|roll over|invert",
        Steady = "steady|drift|coast|steady as she goes|steady as you go|no change|unchanged|\
            carry on|continue|keep going|as you are|as you were|do nothing|no orders|no manoeuvre|\
            no maneuver|as they are|as she is|as it is|as is|stay as they are|carry straight on|\
            carry on as before|nothing|hold steady|no movement|no move|stay the course|sit tight|\
            cruise|nil|no changes|have no changes|has no changes|have no change|has no change|\
            continue without change|do not change anything|does not change anything|cut the drives|\
            cut the drive|cut the engines|cut engines|no engines",
        Stop = "stop|all stop|full stop|dead stop|halt|heave to|stand still|stay put|stay still|\
            hold position|hold still|full reverse|full astern|all back full|emergency stop|\
            standstill|kill speed|kill velocity|kill my velocity",
        About = "come about|go about|turn about|turn around|turn round|reverse course|flip|\
            flip over|flip around|flip the ship|flip ship|flip her|spin around|about face|u turn|\
            hard about|end over end|flip end over end|flip end for end|turn end over end|\
            spin right round|spin round",
    }
    MoveWord {
        Port = "port|p|left|l|aport|anticlockwise|counterclockwise|anti clockwise|\
            counter clockwise|ccw|port side|larboard|lt|lft",
        Starboard = "starboard|s|stbd|stb|sb|right|r|clockwise|cw|starboard side|rt|stbrd|star",
        Astern = "astern|aft|back|backwards|backward|rear|reverse|retro",
        Plus = "+|plus",
        Minus = "-|minus",
        Gives = ":|=|->",
        Speed = "speed|velocity|vel|spd|v",
        Course = "course|heading|hdg|crs|bearing|direction|steer",
        To = "to|onto",
        From = "from",
        Start = "start|starting|initial|old|current|present",
        Hard = "hard|sharp|sharply|tight|hard over|as hard as possible|as hard as you can|\
            as hard as i can|as hard as she can|as far as possible|as much as possible|\
            as tight as possible",
        Full = "full|max|maximum",
        FullSpeed = "flat out|floor it|ramming speed|best speed|top speed|all ahead full|\
            all ahead flank|full ahead|ahead full|ahead flank|full power|full throttle|full steam|\
            as fast as possible|as fast as you can|as fast as she can|remaining thrust|\
            rest of the thrust|rest of my thrust|the rest into speed|all thrust|all my thrust|\
            all remaining thrust|all available thrust|pedal to the metal|warp speed|all out|\
            full tilt|the rest to accelerate|the rest on speed|the rest into acceleration|\
            flank speed|speed flank|whatever thrust is left|what thrust is left",
        Halve = "halve|by half|in half|to half",
        Double = "double",
        Ahead = "ahead|straight|straight on|forward|forwards|dead ahead|no turn|no turning|\
            dont turn|do not turn|no thrust|no burn|no rotation|no acceleration|no speed change|\
            no course change|no accel|doesnt turn|does not turn|wont turn|where it is|\
            in a straight line|straight line|wont manoeuvre|wont maneuver|dont manoeuvre|\
            dont maneuver|without turning|no thrusters|dont burn|do not burn|dont rotate|\
            do not rotate|no main drive|cut engines|cut the engines|engines off|no main engine|\
            no engine|without rotating",
        RotatePort = "tp|rp",
        RotateStarboard = "ts|rs",
        PushPort = "pp",
        PushStarboard = "ps",
        PushAstern = "pr",
        OClock = "oclock|o clock",
        Degrees = "degrees|deg|\u{b0}",
        MoveFiller = ",|(|)|move|moves|movement|moving|plot|helm|rudder|and|then|but|by|point|\
            points|pt|pts|clock|mu|inches|a|the|my|our|her|its|their|your|of|at|on|with|new|end|\
            ending|final|make|set|change|use|apply|ship|bow|nose|fly|sail|just|still|orders|order|\
            together|going|it|them|due|that way|please|into|in|put|do|does|be|is|me|us|only|more|\
            another|extra|notch|notches|click|clicks|step|steps|unit|units|knots|she|round|over|\
            first|should|will|line|abreast|formation|go|goes|bring|take|takes|run|for|sideways|\
            give it|give me|>|btw|revolutions|and then|with whats left|with whatever is left|\
            whats left|knock|knock off|puts|uses|makes|changes|sets|get|gets|must|shall|position",
    }
    Other {
        Separator = ",|.|-|--|/|&|!|?|...|->|=>|and|then|but|while|whilst|plus|followed by|n|>|\
            so ill|so i will|so im|so well",
        ListSeparator = ",|/|&|+|and|then|or|else|otherwise|followed by|failing that|if not",
        Colon = ":",
        Lead = "please|pls|then|and|but|now|first|finally|lastly|ok|okay|right|so|just|lets|let us|\
            i|we|ill|well|im|i will|we will|i want to|id like to|i would like to|im going to|\
            i am going to|i think ill|this turn|for this turn|go ahead and|afterwards|after that|\
            after moving|after the move|meanwhile|try to|try and|still|sorry|oh|helm|helmsman|guns|\
            gunnery|flight deck|number one|could you|can you|would you|can i|could i|can we|\
            could we|have her|have it|let her|she|it|itll|will|should|shall|do|does|start|begin|\
            keep|keep on|continue|continue to|carry on|go|go and|to|have them|send them to|them to|\
            time to|gonna|going to|i think|i guess|we are|were|am|want to|wanna|id like|i want|\
            i need to|alright|aye|yes|simply|hi|hello|for now|run a|do a|perform a|make a|\
            conduct a|carry out a|provide|execute|did|perform|attempt to|proceed to|give it|\
            give her|give them|after this|in this turn|oh wait|wait no|i wish to|i should like to",
        Tail = "please|pls|thanks|thank you|this turn|for this turn|for now|now|first|again|sir|\
            captain|if possible|if able|if you can|if i can|if it can|if she can|if they can|\
            if in range|as they bear|in range|each|a broadside|a full broadside|of course|\
            obviously|as usual|as normal|as always|cheers|ta|asap|immediately|at once|together|\
            in unison|yet|just yet|for the moment|for the time being|this round|this move|\
            this time|this go|thx|btw|if you please|that turn up|that show up|that appear|\
            that come near|that come close|only|from fighters|against fighters|from missiles|\
            against missiles|along|that is|for the present",
        /// Only standing orders may end so.
        EveryTurn = "every turn|each turn|from now on|until further notice|until further orders|\
            until told otherwise|until i say otherwise|for the rest of the game",
        Also = "also|too|as well|in addition|additionally",
        Instead = "instead|actually|correction|make that|scratch that|change that to|\
            on second thoughts|on second thought|change of plan|actually no|no make that|make it|\
            correction to my last|amendment|change that|i meant|belay that|belay my last|i mean|\
            sorry i mean|sorry i meant|or rather|scrap that|no wait|oh wait|wait no|\
            sorry make that|sorry , make that",
        Not = ", not|and not|instead of|rather than|, instead of|, rather than",
        Label = "orders|order|my orders|our orders|move|movement|movement plot|movement orders|\
            movement order|move orders|plot|helm|manoeuvre|maneuver|other|other orders|special|\
            special orders|action|actions|mission|standing order|standing orders",
        FireLabel = "fire|firing|fire orders|fire order|firing orders|weapons|guns|gunnery|target|\
            targets|primary target|shooting",
        /// A label's value where the writer has nothing to put.
        Nothing = "none|nothing|n / a|nil|-|no",
        HeadingLead = "now|next|then|and|for|as for|orders for|order for|orders to|on to|onto|to|\
            finally|lastly|first|ok|okay|so|also|please|have|tell|let|get|move|i want|id like|\
            i would like|send :|or send :|ship :|ship name :|name :|unit :|ship|meanwhile|\
            attention|standing order for|standing orders for|actually|correction|but|while|signal|\
            ships :|units :|group :|can|could|make|i need|i think|sorry|oh|bring|take|with|\
            id like to have|correction to my last|amendment|change|could you|can you|would you|\
            flag to|send|i order|i tell|i give|this turn|the ship|my ship|our ship|the ships|\
            lets have|i should like|for my first turn|would you kindly",
        Auxiliary = "will|should|shall|must|can|to|is to|are to|needs to|need to|is going to|\
            are going to|is|are|you|all|both|each|orders|-|--|,|=|->|=>|.|...|will all|will both|\
            to do|just|gonna|who|which|should be|to be|onto|>|/|may",
        All = "all|all ships|all units|all my ships|all our ships|all of my ships|all vessels|\
            all the ships|everyone|everybody|every ship|each ship|fleet|whole fleet|entire fleet|\
            all hands|task force|everything|the lot|all my units|every unit|all my fleet|\
            all forces|all craft|my ships|general signal",
        Rest = "rest|others|other ships|all others|all other ships|all the others|all the rest|\
            everyone else|everybody else|remainder|remaining ships|rest of the fleet|rest of fleet|\
            rest of my ships|rest of the ships|every other ship|all else|everything else|\
            real ships|all the real ships|all real ships|other units|all other units|\
            all remaining ships|all remaining|rest of them|rest of you|rest of the force|\
            rest of the task force|all my other ships|my other ships",
        Except = "except|except for|but not|but|apart from|other than|excluding|bar",
        Every = "all|every|each|both|all of|both of|all three|all 3|three|two|other|remaining|\
            rest of|both my|all four|all 4|four|pair of",
        Determiner = "the|my|our|her|his|its|their|your|that|those|a|an|enemy|enemys|any",
        At = "at|on|onto|upon|into|against|vs|to|for|with|over|around|behind|->|=>|:|=|of|@|as|\
            after",
        FireAt = "at|on|onto|upon|into|against|vs|to|->|=>|:|@|away at|=",
        With = "with|using|w /|w",
        Use = "use|put|train|bring|get|lay",
        Toward = "toward|towards|to face|at|straight at|straight toward|straight towards",
        Away = "away from",
        For = "for",
        Nearest = "nearest|closest|will|anything|anyone|whatever|whoever|enemy|enemies|\
            whatever is nearest|whatever is closest|whatevers nearest|whatevers closest|\
            whoever is nearest|whoever is closest|whoevers nearest|whoevers closest|\
            whichever is nearest|whichever is closest|whats nearest|whats closest|any target|\
            target of opportunity|targets of opportunity|whoever is in range|whatever is in range|\
            anything in range|nearest available",
        Weakest = "weakest|most damaged|most hurt|worst damaged|most badly damaged|cripples",
        TargetNoun = "enemy|ship|ships|target|targets|one|thing|contact|threat|bogey|vessel|else|\
            in range|in arc|it can|i can|you can|that comes in range|that comes into range|\
            comes in range|comes into range|is in range|bears|that bears",
        SideNoun = "side|fleet|forces|force|team|player|ship|ships|units|target|targets",
        Pronoun = "it|her|him|them",
        SameTarget = "same target|same targets|same ship|same one|same",
        Same = "same|the same",
        Everything = "everything|all weapons|every weapon|everything ive got|everything weve got|\
            everything youve got|everything i have|everything we have|everything you have|\
            everything shes got|everything its got|everything it has|everything she has|\
            all ive got|all weve got|everything that bears|everything in arc|the lot|\
            whatever bears|all that bears|all we have|all i have|all she has|all youve got|\
            all guns blazing",
        /// The weapons that have no line of their own.
        AllGuns = "all guns|guns|weapons|broadside|full broadside|all fire|other guns|\
            other weapons|all other guns|all other weapons|remaining guns|remaining weapons|\
            rest of the guns|rest of the weapons|rest of my guns|everything else|fire",
        /// These too, unless they fit the name of some weapons.
        Batteries = "batteries|beams",
        Only = "only|alone",
        Within = "within|inside|under|closer than|less than|up to|out to",
        If = "if|when|once|only|but|as soon as|whenever|should|as long as|provided|assuming|as|\
            the moment",
        Until = "until|till|unless",
        RangeFiller = "it|she|he|they|we|is|are|its|shes|hes|theyre|were|gets|get|comes|come|the|a|\
            enemy|target|something|range|distance|of|at|about|around|roughly|approx|least|within|\
            out|away|off|back|mu|inches|inch|units|or less|or closer|or so|my|our|beyond|outside|\
            more than|no closer than|no nearer than",
        RangeWord = "range|distance|away|from|off|of",
        RangeFrom = "from|of|to|with|on|behind|astern of",
        Fighters = "fighters|squadrons|groups|flights|wings|fighter squadrons|fighter groups|\
            everything|all|them|both|anything",
        Home = "home|base|ship|carrier|mothership|rearm|re-arm|hangar|bay",
        Request = "status|resend|help|plan|advise|advise me|advice|wait|ready",
        WhatIf = "what if|what-if|whatif|what happens if|what would happen if|preview|dry run|\
            suppose|supposing|test :|where would i end up if|where do i end up if|just checking|\
            hypothetically|not an order|where would i end up with|where do i end up with|\
            just asking",
        Say = "say|tell|message|msg|signal|broadcast|to|question for|question to|note for|note to|\
            message for|pass on to|pass this on to|ask|reply to|for|make to|send this message to|\
            send a message to|send this to|send message to",
        Postscript = "ps|pps|p.s|p.p.s",
        /// An order beside one of these may not be meant as it stands.
        Condition = "if|unless|when|whenever|until|till|or|maybe|perhaps|might|except|only|without|\
            otherwise|next turn|last turn|next time|last time|later|after|before|turn after|\
            instead of|rather than|respectively|not until|not if|not unless|not yet|not this turn",
        Denial = "not|dont|never|wont|cant|cannot|no|neither|nor",
        /// Nor may an order be obeyed without one of these.
        Qualifier = "half|twice|double|less|fewer|opposite|other|away|tomorrow|avoid|avoiding|\
            pretend|feint|almost|nearly|each|every|first|second|third|last|next",
        Please = "please|pls|could you|can you|would you",
        Everyone = "all|everyone|everybody|all players",
        Side = "side|team|allies",
        Gm = "gm|referee|ref|umpire|game master|gamemaster|games master",
        /// A burn on a course comes after the turn to it, though it is written first.
        OnCourse = "on course|on heading|on a course|on a heading|on bearing|along heading",
        Whichever = "whichever|whatever|whoever",
        Title = "captain|commander|admiral|player|side|fleet",
        Purpose = "to|so|so that|in order to|because|since|as|hoping|trying|hopefully|i think|\
            i hope|lets see|let him|let them|let her|nothing|its|hes|shes|theyre|that should|\
            this should|should be|might as well|cos|coz|just in case|in case|for a better|no point|\
            i dont want|dont want|i want|we want|we need|i need|stay there|stay at that range|\
            hold there|hold that range|hold it there|to stop|to brake",
        Pleasantry = "hi|hello|hey|dear|greetings|morning|evening|good|thanks|thank|thx|ta|cheers|\
            regards|best|kind|yours|sincerely|nice|great|lovely|well done|well played|sorry|oops|\
            lol|haha|ha|gl|glhf|have fun|see you|bye|over|over and out|out|ok|okay|right|alright|\
            aye|fingers crossed|here goes|here we go|wish me|tally ho|thats all|thats it|\
            that is all|please|make it so|merry|happy|rest stands|the rest stands|if you please|\
            take care",
        /// A line with one of these may be naming the ships that the next orders are for.
        HeadingSign = "now|next|then|for|the|my|our|other|others|rest|both|all|ship|ships|one|\
            ones|boats|fleet|force|wing|group|division|squadron|flank|van|rear|left|right|those|\
            these",
        /// Mail programs end a wrapped line anywhere, but a writer does not end a sentence so.
        Connective = "to|and|or|but|will|shall|i|you|we|ill|then|please|not|dont|should|must|can|\
            cant|wont|me|us|lets|the|a|if|just|all|,|:",
        /// An `if` clause that ends so says only what guns do in any case.
        CanFire = "range|arc|reach|possible|able|can|bear|bears|close enough|chance|shot|dead|\
            destroyed|gone|sunk|dies|killed|cant|fails|blows up",
        /// The ships that the line has named so far.
        Those = "both|they|all three|all 3|all four|both of them|all of them|each of them|\
            they both|they all|both ships",
        Airborne = "away|in the air|up|out|airborne|into the air|into space|off",
        Aboard = "aboard|on board|onboard|in the hangar|in the hangars|in their bays|in the bays|\
            in the bay|on deck|docked|in reserve|in",
        Opponent = "opponent|opponents|enemy|enemies|other side|other player|enemy admiral|\
            enemy commander|enemy captain|enemy fleet|opposition",
        Unfinished = ",|at|on|within|with|and|then|to|by|of|from",
    }
    Special {
        Emergency = "emergency|emergency thrust|emergency power|using emergency thrust",
        Antimatter = "antimatter|anti-matter|amt|antimatter missile|anti-matter missile|\
            antimatter torpedo",
        Rockets = "rocket|rocket pod",
        Bolt = "bolt|plasma bolt|pbl|plasma bolt launcher",
        ShapedBolt = "shaped bolt|shaped charge|shaped plasma bolt",
        Burst = "burst|to burst|set to burst|airburst",
        Shaped = "shaped|shaped charge|as a shaped charge|as shaped charge",
        Regardless = "regardless|regardless of friends",
        AnyFighters = "fighter|fighter group|fighter squadron|squadron",
        AnyGunboats = "gunboat|gunboat squadron",
        /// The systems that an EMP hit can test.
        EmpTarget = "drive|main drive|engine|thrust engine|advanced drive|ftl|ftl drive|jump drive|\
            jump engine|fire control|advanced fire control|firecon|fc|screen|advanced screen|\
            area screen|turret|ecm|area ecm|stealth field|holofield|cloak|cloaking device|\
            cloaking field",
        Train = "train|point|traverse|turn|rotate|swing|aim|face|set",
        Turret = "turret",
        Arc = "arc",
        ForeArc = "f|fore|forward|ahead|front",
        ForeStarboardArc = "fs|fore starboard|fore-starboard|forward starboard|starboard bow",
        AftStarboardArc = "as|aft starboard|aft-starboard|starboard quarter",
        AftArc = "a|aft|astern|rear",
        AftPortArc = "ap|aft port|aft-port|port quarter",
        ForePortArc = "fp|fore port|fore-port|forward port|port bow",
        Tune = "tune|retune|configure",
        Set = "set|switch",
        Setting = "range|mode|setting",
        Charge = "charge|charge up|recharge|power up",
        WaveGun = "wave gun|wave|wavegun",
        SwitchOn = "raise|activate|engage|use|deploy|switch on|turn on|put up",
        Shroud = "shroud|shroud on|shroud up|vapour shroud|vapor shroud",
        ShroudOff = "shroud off|shroud down|lower shroud|lower the shroud|drop shroud|\
            drop the shroud",
        Reflex = "reflex|reflex field|reflex on|reflex up|reflex field on|reflex field up",
        ReflexOff = "reflex off|reflex down|reflex field off|reflex field down",
        Cloak = "cloak|cloak on|engage cloak|engage the cloak|activate cloak|activate the cloak|\
            go cloaked",
        CloakOff = "cloak off|decloak|uncloak|drop cloak|drop the cloak",
        Turns = "turn",
        StealthOn = "stealth on|stealth field on|turn on stealth|turn stealth on|\
            switch on stealth|switch stealth on|activate stealth|engage stealth",
        StealthOff = "stealth off|stealth field off|turn off stealth|turn stealth off|\
            switch off stealth|switch stealth off|deactivate stealth|drop stealth",
        GoActive = "go active|sensors active|active sensors on",
        GoPassive = "go passive|sensors passive|passive sensors|active sensors off",
        AreaEcmOn = "area ecm on|turn on area ecm|turn area ecm on|switch on area ecm|\
            switch area ecm on|activate area ecm",
        AreaEcmOff = "area ecm off|turn off area ecm|turn area ecm off|switch off area ecm|\
            switch area ecm off|deactivate area ecm",
        Detonate = "detonate|self destruct|self-destruct|detonate charge|detonate the charge|\
            detonate suicide charge|detonate the suicide charge",
        DumpCore = "dump core|dump the core|dump power core|dump the power core|eject core|\
            eject the core|eject the power core|jettison core|jettison the core",
        Board = "board|capture",
        Transport = "transport|beam|beam over|teleport",
        Raid = "raid|commando raid",
        Reinforce = "reinforce",
        Marines = "marine|marine party|marine parties",
        Parties = "dcp|party|damage control|damage control party|damage control parties",
        BoardersFight = "boarders fight|boarders fight marines|boarders fight the marines|\
            boarders attack marines|boarders attack the marines|boarders to fight",
        BoardersWreck = "boarders wreck|boarders wreck the ship|boarders sabotage|boarders to wreck",
        Repel = "repel|repel boarders|repel the boarders",
        Scramble = "scramble|scramble on|ready to scramble|scramble if attacked|\
            scramble when attacked",
        /// Without the option for combat landings, these words recover as many as a turn allows.
        RecoverAllNow = "recover all now|land all now|recover all fighters now",
        CombatLanding = "combat landing|combat recovery",
        Arm = "arm|rearm|re-arm|equip",
        As = "as|for",
        Load = "load|embark",
        Deploy = "deploy|place|start|put|position|set up|begin",
        Take = "take|bring|buy|field",
        LeaveOut = "drop|leave out|remove|leave behind",
        Rename = "rename",
        NewName = "to|as|->|=>",
        Named = "named|called|as|:|names",
        Evade = "evade|evade fire|take evasive action",
        Stand = "stand|stand firm|dont evade|do not evade|never evade",
        HoldPayload = "hold payload|hold the payload|hold your payload|save payload|\
            save the payload|keep payload|keep the payload",
        UsePayload = "use payload|use the payload|fire payload|fire the payload|release payload|\
            release the payload",
    }
}

/// A synonym, filed under its first word.
pub struct Phrase {
    pub term: Term,
    pub rest: Vec<&'static str>,
}

static PHRASES: LazyLock<HashMap<&str, Vec<Phrase>>> = LazyLock::new(|| {
    let mut phrases: HashMap<&str, Vec<Phrase>> = HashMap::new();
    for &(term, _, synonyms) in SYNONYMS {
        for mut words in synonyms.split('|').map(|synonym| synonym.split(' ')) {
            let first = words.next().unwrap_or_default();
            let rest = words.collect();
            phrases
                .entry(first)
                .or_default()
                .push(Phrase { term, rest });
        }
    }
    phrases
});

impl Term {
    pub fn group(self) -> Group {
        SYNONYMS[self as usize].1
    }

    pub fn is_verb(self) -> bool {
        matches!(self.group(), Group::Verb | Group::MoveVerb)
    }

    pub fn is_special(self) -> bool {
        self.group() == Group::Special
    }

    /// The manual's word for it.
    pub fn word(self) -> &'static str {
        SYNONYMS[self as usize].2.split('|').next().unwrap_or("")
    }
}

/// The synonyms that could start with a word, which is in lower case.
pub fn starting_with(word: &str) -> impl Iterator<Item = &'static Phrase> {
    let filed = |word: &str| PHRASES.get(word).into_iter().flatten();
    let verbs = stems(word).into_iter().flat_map(move |stem| filed(&stem));
    filed(word).chain(verbs.filter(|phrase| phrase.term.is_verb() || phrase.term.is_special()))
}

/// What a verb may be without its ending: `fire` of `fires` and `firing`, `scan` of `scanning`.
fn stems(word: &str) -> Vec<String> {
    let stem = |ending| word.strip_suffix(ending).filter(|stem| stem.len() > 1);
    let mut stems = Vec::from_iter(["s", "es"].into_iter().filter_map(stem).map(String::from));
    stems.extend(stem("ies").map(|stem| format!("{stem}y")));
    if let Some(stem) = stem("ing") {
        let mut undoubled = stem.to_owned();
        undoubled.pop();
        stems.extend([stem.to_owned(), format!("{stem}e")]);
        stems.extend(
            stem.ends_with(&format!("{0}{0}", &stem[undoubled.len()..]))
                .then_some(undoubled),
        );
    }
    stems
}

/// `turn` for `turned`, as a question puts it. Elsewhere the past tense tells of the last turn.
pub fn in_present(word: &str) -> &str {
    const IRREGULAR: [(&str, &str); 5] = [
        ("sped", "speed"),
        ("went", "go"),
        ("burnt", "burn"),
        ("shot", "shoot"),
        ("held", "hold"),
    ];
    let irregular = IRREGULAR.iter().find(|(past, _)| *past == word);
    let mut stems = ["d", "ed"]
        .into_iter()
        .filter_map(|ending| word.strip_suffix(ending));
    let is_verb = |stem: &&str| {
        word.ends_with("ed") && starting_with(stem).any(|phrase| phrase.term.is_verb())
    };
    irregular
        .map(|it| it.1)
        .or(stems.find(is_verb))
        .unwrap_or(word)
}

/// The words of orders that an unknown word may be a slip for, nearest first.
pub fn corrections(word: &str) -> Vec<&'static str> {
    let is_known = || starting_with(word).any(|phrase| !phrase.term.is_special());
    if !(4..=14).contains(&word.len()) || is_known() {
        return Vec::new();
    }
    let of_orders = SYNONYMS.iter().filter(|(term, group, _)| {
        !matches!(group, Group::Other | Group::Special)
            || matches!(term, Term::Request | Term::Within)
    });
    let words = of_orders.flat_map(|(.., synonyms)| synonyms.split('|'));
    let slips = if word.len() > 7 { 2 } else { 1 };
    let mut near: Vec<(usize, &str)> = words
        .filter(|known| known.len() > 3 && known.len().abs_diff(word.len()) <= slips)
        .map(|known| (strsim::osa_distance(word, known), known))
        .filter(|&(distance, _)| distance <= slips)
        .collect();
    near.sort_by_key(|&(distance, _)| distance);
    near.into_iter().map(|(_, known)| known).collect()
}
