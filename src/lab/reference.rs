//! The library's way into a built-in reference.

use super::Lab;
use crate::reference::Dialogue;

/// A lab's reference program, played one typed line at a time.
///
/// ```
/// let mut nim = nimgrade::Reference::open("stones", 0).unwrap();
/// assert_eq!(nim.start(), "Stones for pile 0? ");
/// assert_eq!(nim.answer("4"), "Stones for pile 1? ");
/// assert!(!nim.is_finished());
/// ```
pub struct ReferenceGame(Box<dyn Dialogue>);

impl ReferenceGame {
    /// Opens a built-in lab by name, or a lab folder. `seed` decides any random set-up.
    pub fn open(lab: &str, seed: u64) -> Result<Self, Box<dyn std::error::Error + Send + Sync>> {
        let dialogue = Lab::open(lab)?.built_in_reference().map(|start| start(seed));
        Ok(Self(dialogue.ok_or("this lab is not a Nim: its reference is the program in its own `reference` folder")?))
    }

    /// What the program prints before it first reads.
    pub fn start(&mut self) -> String {
        self.0.start()
    }

    /// What the program prints after `line` is typed.
    pub fn answer(&mut self, line: &str) -> String {
        self.0.answer(line)
    }

    /// Whether the program has ended.
    pub fn is_finished(&self) -> bool {
        self.0.is_finished()
    }
}
