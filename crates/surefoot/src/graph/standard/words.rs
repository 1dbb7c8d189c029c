//! What a clip's name says about it.

/// The words of a name, in lower case: `Armature|JogFwd_01` is `jog`, `fwd` and `01`.
pub(super) struct Words(Vec<String>);

pub(super) const IDLE: &[&str] = &["idle", "idling", "stand", "standing", "breathe", "breathing"];
pub(super) const WALK: &[&str] = &["walk", "walking", "walkcycle", "stroll"];
pub(super) const JOG: &[&str] = &["jog", "jogging", "trot", "trotting"];
pub(super) const RUN: &[&str] = &["run", "running", "runcycle", "canter"];
pub(super) const SPRINT: &[&str] = &["sprint", "sprinting", "gallop", "galloping"];
pub(super) const CROUCH: &[&str] = &["crouch", "crouched", "crouching", "sneak", "sneaking", "duck", "ducking"];
pub(super) const JUMP: &[&str] = &["jump", "jumping", "leap"];
pub(super) const FALL: &[&str] = &["fall", "falling", "air", "airborne", "midair"];
pub(super) const LAND: &[&str] = &["land", "landing"];
pub(super) const START: &[&str] = &["start", "begin", "takeoff", "up"];
pub(super) const END: &[&str] = &["end", "stop", "to"];
pub(super) const LOOP: &[&str] = &["loop", "looping", "cycle"];
/// Words that tell nothing against a clip being the plain one of its kind.
const NEUTRAL: &[&str] = &[
    "fwd",
    "forward",
    "forwards",
    "front",
    "bwd",
    "back",
    "backward",
    "backwards",
    "left",
    "right",
    "strafe",
    "strafing",
    "side",
    "sideways",
    "fl",
    "fr",
    "bl",
    "br",
    "root",
    "rm",
    "motion",
    "in",
    "place",
    "inplace",
    "ip",
    "anim",
    "animation",
    "clip",
    "take",
    "action",
    "mixamo",
    "com",
    "default",
    "normal",
    "base",
    "alt",
    "variant",
    "look",
    "looking",
    "around",
    "shift",
    "fidget",
    "full",
    "short",
    "long",
];
/// Words for what is no part of getting about on foot. Each may have any of the `ENDINGS`.
const UNFIT: &[&str] = &[
    "swim", "fly", "glid", "levit", "climb", "crawl", "roll", "dodg", "slid", "push", "pull", "driv", "rid", "sit",
    "lie", "lay", "lying", "sleep", "kneel", "death", "dead", "die", "dying", "hit", "attack", "punch", "kick", "danc",
    "turn", "eat", "jacks", "flip", "backflip", "anticip", "tpose", "bind", "rest",
];

const ENDINGS: &[&str] = &["", "e", "s", "es", "ed", "ing", "ming", "ting", "ate", "ation"];

impl Words {
    pub fn of(name: &str) -> Self {
        let own = name.rsplit('|').find(|part| !part.to_lowercase().contains("layer")).unwrap_or(name);
        let (mut words, mut before) = (Vec::<String>::new(), ' ');
        for letter in own.chars() {
            let goes_on = before.is_alphanumeric()
                && before.is_numeric() == letter.is_numeric()
                && !(before.is_lowercase() && letter.is_uppercase());
            match words.last_mut() {
                _ if !letter.is_alphanumeric() => {}
                Some(word) if goes_on => word.extend(letter.to_lowercase()),
                _ => words.push(letter.to_lowercase().collect()),
            }
            before = letter;
        }
        Self(words)
    }

    /// Drops the words that every name has, such as the character's own.
    pub fn drop_shared(names: &mut [Self]) {
        let [first, _, ..] = &*names else { return };
        let is_shared = |word: &&String| !is_known(word) && names.iter().all(|name| name.0.contains(word));
        let shared: Vec<String> = first.0.iter().filter(is_shared).cloned().collect();
        names.iter_mut().for_each(|name| name.0.retain(|word| !shared.contains(word)));
    }

    pub fn has(&self, any: &[&str]) -> bool {
        self.0.iter().any(|word| any.contains(&word.as_str()))
    }

    pub fn is_unfit(&self) -> bool {
        let is_form_of = |word: &str, stem| word.strip_prefix(stem).is_some_and(|ending| ENDINGS.contains(&ending));
        self.0.iter().any(|word| UNFIT.iter().any(|&stem| is_form_of(word, stem)))
    }

    /// How many words make it a special case: 1 for `Walk_Formal_Loop`, and 0 for `Walking_B`.
    pub fn oddness(&self) -> usize {
        self.0.iter().filter(|word| !is_known(word)).count()
    }
}

fn is_known(word: &str) -> bool {
    let lists = [IDLE, WALK, JOG, RUN, SPRINT, CROUCH, JUMP, FALL, LAND, START, END, LOOP, NEUTRAL];
    let is_label = word.chars().count() == 1 || word.chars().all(char::is_numeric);
    is_label || lists.iter().any(|list| list.contains(&word))
}
