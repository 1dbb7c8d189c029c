//! What a joint's name suggests. Names are evidence, to be weighed against shape: they are often absent or wrong.

use crate::math::Groups;

use crate::rig::Side;

/// Something that a name may say about its joint.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Word {
    Thigh,
    Shin,
    Foot,
    Toe,
    Heel,
    Neck,
    Head,
    Clavicle,
    Arm,
    Forearm,
    Hand,
    Finger,
    Thumb,
    Metacarpal,
    Twist,
    /// Marks where its parent's bone ends.
    End,
    /// Part of a control rig, or a socket.
    Helper,
    /// Clothes, hair, tails, wings and things carried.
    Trimming,
    Tail,
    Wing,
    Left,
    Right,
}

/// Each meaning, with the stems that count anywhere in a name and those that count only as a whole word.
const VOCABULARY: [(Word, &str, &str); 22] = [
    (Word::Thigh, "thigh upleg upperleg legupper femur", ""),
    (Word::Shin, "calf knee lowleg lowerleg leglower tibia ひざ", "shin"),
    (Word::Foot, "foot ankle 足首", ""),
    (Word::Toe, "toe つま先 足先", "ball"),
    (Word::Heel, "", "heel"),
    (Word::Neck, "neck", "首"),
    (Word::Head, "", "head 頭"),
    (Word::Clavicle, "clavicle collar scapula 肩", ""),
    (Word::Arm, "upperarm uparm humerus shldr 腕", "arm"),
    (Word::Forearm, "forearm lowerarm elbow radius ひじ", ""),
    (Word::Hand, "hand wrist 手首", ""),
    (Word::Finger, "finger index middle pinky little 指", "ring mid"),
    (Word::Thumb, "thumb 親指", ""),
    (Word::Metacarpal, "carpal palm inhand", ""),
    (Word::Twist, "twist 捩", "roll"),
    (Word::End, "", "end leaf nub tip top site"),
    (Word::Helper, "control target socket slot ｉｋ", "ik fk ctrl ctl pole mch org vis attach"),
    (
        Word::Trimming,
        "skirt hair cloak cloth sleeve ribbon scarf feather weapon sword shield breast ponytail スカート 髪",
        "cape coat dress robe tail wing wings hat ear staff spear prop bust antenna",
    ),
    (Word::Tail, "尻尾 しっぽ", "tail abdomen"),
    (Word::Wing, "翼 羽", "wing wings"),
    (Word::Left, "left 左", "l"),
    (Word::Right, "right 右", "r"),
];

/// All that one name says.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Meaning(u32);

impl Meaning {
    pub fn of(name: &str) -> Self {
        Self::from_words(&words(name))
    }

    /// What each name says. A word that nearly all of them share names the character, and is ignored.
    pub fn of_each<'a>(names: impl Iterator<Item = &'a str>) -> Vec<Self> {
        let mut names: Vec<Vec<String>> = names.map(words).collect();
        let each =
            names.iter().enumerate().flat_map(|(name, words)| words.iter().map(move |word| (word.clone(), name)));
        let sharing = Groups::new(each.collect());
        // Four names in five, but a few alike in a tiny skeleton prove nothing.
        let common = (names.len() * 4 / 5).max(4);
        names.iter_mut().for_each(|words| words.retain(|word| sharing.get(word).len() <= common));
        names.iter().map(|words| Self::from_words(words)).collect()
    }

    fn from_words(words: &[String]) -> Self {
        let joined = words.concat();
        let said = VOCABULARY.iter().filter(|(_, stems, whole)| {
            stems.split_whitespace().any(|stem| joined.contains(stem))
                || whole.split_whitespace().any(|stem| words.iter().any(|word| word == stem))
        });
        Self(said.fold(0, |bits, &(word, ..)| bits | 1 << word as u32))
    }

    pub fn says(self, word: Word) -> bool {
        self.0 & 1 << word as u32 != 0
    }

    pub fn without(self, word: Word) -> Self {
        Self(self.0 & !(1 << word as u32))
    }

    pub fn side(self) -> Option<Side> {
        match (self.says(Word::Left), self.says(Word::Right)) {
            (true, false) => Some(Side::Left),
            (false, true) => Some(Side::Right),
            _ => None,
        }
    }
}

/// Splits at punctuation, digits and changes of case: `LThighTwist_01` is `l`, `thigh`, `twist`.
fn words(name: &str) -> Vec<String> {
    // What comes before a colon or a bar is a namespace or a path, and says nothing of this joint.
    let letters: Vec<char> = name.rsplit([':', '|']).next().unwrap_or(name).chars().collect();
    let (mut words, mut starts_word) = (Vec::<String>::new(), true);
    for (i, &letter) in letters.iter().enumerate() {
        let after_small = i > 0 && letters[i - 1].is_lowercase();
        let before_small = letters.get(i + 1).is_some_and(|next| next.is_lowercase());
        let changes_script = i > 0 && letters[i - 1].is_ascii() != letter.is_ascii();
        starts_word |=
            !letter.is_alphabetic() || changes_script || letter.is_uppercase() && (after_small || before_small);
        if letter.is_alphabetic() {
            words.extend(std::mem::take(&mut starts_word).then(String::new));
            words.last_mut().into_iter().for_each(|word| word.extend(letter.to_lowercase()));
        }
    }
    words
}
