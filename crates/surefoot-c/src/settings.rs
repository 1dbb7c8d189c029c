//! Settings, by key and as TOML.

use std::ffi::c_char;

use surefoot::Settings;
use surefoot::settings::{Key, Value};

use crate::SurefootText;
use crate::pointer::{buffer, create, needed, optional_text, put, text};
use crate::sized::{Growable, List};
use crate::status::{SurefootStatus, guard};

/// Overrides for the defaults, which follow the rig's size. Lengths are metres and angles degrees.
pub struct SurefootSettings(pub(crate) Settings);

/// What one setting is: enough to build an editor from. Its text lasts as long as the library is loaded.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootSettingKey {
    /// The section and the field, as "gait.stride".
    pub name: SurefootText,
    /// What it does, and what goes wrong when it is too high or too low.
    pub about: SurefootText,
    /// As "m/s". It is empty for a ratio, and for anything that is not a number.
    pub unit: SurefootText,
    /// For a number, its default on a leg of 0.85 m. Otherwise NaN, as are the next two.
    pub default_number: f64,
    /// The least number that it takes.
    pub min: f64,
    /// The greatest.
    pub max: f64,
}

unsafe impl Growable for SurefootSettingKey {
    const LEAST: usize = size_of::<SurefootText>();
}

impl From<Key> for SurefootSettingKey {
    fn from(key: Key) -> Self {
        let (min, max) = key.range().map_or((f64::NAN, f64::NAN), |range| range.into_inner());
        let default_number = key.default_value().as_ref().and_then(number).unwrap_or(f64::NAN);
        Self { name: key.name().into(), about: key.about().into(), unit: key.unit().into(), default_number, min, max }
    }
}

fn number(value: &Value) -> Option<f64> {
    if let Value::Number(number) = value { Some(*number) } else { None }
}

/// Makes settings from the text of a settings file. `toml` is optional: with none, nothing is overridden.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_settings_create(
    toml: *const c_char,
    settings: *mut *mut SurefootSettings,
) -> SurefootStatus {
    unsafe {
        create(settings, "settings", || {
            Ok(SurefootSettings(Settings::from_toml(optional_text(toml, "toml")?.unwrap_or_default())?))
        })
    }
}

/// Frees settings. Rigs and characters keep their own copies.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_settings_destroy(settings: Option<Box<SurefootSettings>>) {
    drop(settings);
}

/// Overrides a number, such as "gait.step_height".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_settings_set_number(
    settings: Option<&mut SurefootSettings>,
    key: *const c_char,
    value: f64,
) -> SurefootStatus {
    guard(|| Ok(needed(settings, "settings")?.0.set(unsafe { text(key, "key") }?, value)?))
}

/// Overrides a choice, an axis or a joint's name, such as "rig.up". Lists are given in TOML.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_settings_set_text(
    settings: Option<&mut SurefootSettings>,
    key: *const c_char,
    value: *const c_char,
) -> SurefootStatus {
    guard(|| unsafe { Ok(needed(settings, "settings")?.0.set(text(key, "key")?, text(value, "value")?)?) })
}

/// Drops an override, so that the default holds again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_settings_unset(
    settings: Option<&mut SurefootSettings>,
    key: *const c_char,
) -> SurefootStatus {
    guard(|| Ok(needed(settings, "settings")?.0.unset(unsafe { text(key, "key") }?)?))
}

/// Gives the override of a number, or NaN if its default holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_settings_get_number(
    settings: Option<&SurefootSettings>,
    key: *const c_char,
    value: *mut f64,
) -> SurefootStatus {
    guard(|| unsafe {
        let key = text(key, "key")?;
        let refusal = || SurefootStatus::BadInput.because(format!("`{key}` is not a number"));
        let set = needed(settings, "settings")?.0.get(key)?;
        put(value, set.map_or(Ok(f64::NAN), |set| number(&set).ok_or_else(refusal))?, "value")
    })
}

/// Writes a settings file that ends in a zero byte. `size` gets the bytes needed for it all, even if there is no room.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_settings_to_toml(
    settings: Option<&SurefootSettings>,
    toml: *mut c_char,
    capacity: usize,
    size: *mut usize,
) -> SurefootStatus {
    guard(|| unsafe {
        let file = needed(settings, "settings")?.0.to_toml() + "\0";
        put(size, file.len(), "size")?;
        buffer(toml.cast::<u8>(), capacity, file.len(), "toml")?.write_copy_of_slice(file.as_bytes());
        Ok(())
    })
}

/// Lists every setting. `count` gets how many there are, even if there is no room for them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_settings_keys(
    keys: *mut SurefootSettingKey,
    struct_size: usize,
    capacity: usize,
    count: *mut usize,
) -> SurefootStatus {
    let list = List { first: keys, struct_size, capacity, count };
    guard(|| unsafe { list.fill("keys", || Settings::keys().map(SurefootSettingKey::from)) })
}
