//! One value of a form.

use super::text_box::TextBox;

pub struct Field {
    pub label: &'static str,
    /// What an empty text stands for, or how to fill it in.
    pub placeholder: &'static str,
    pub typed: TextBox,
    /// If there are any, the field is a choice among them and not a text.
    pub choices: Vec<&'static str>,
    pub chosen: usize,
}

impl Field {
    pub fn text(label: &'static str, placeholder: &'static str) -> Self {
        Self { label, placeholder, typed: TextBox::default(), choices: Vec::new(), chosen: 0 }
    }

    pub fn choice(label: &'static str, choices: &[&'static str], chosen: usize) -> Self {
        Self { choices: choices.to_vec(), chosen, ..Self::text(label, "") }
    }

    pub fn holding(self, text: &str, secret: bool) -> Self {
        Self { typed: TextBox { text: text.to_owned(), secret }, ..self }
    }

    pub fn value(&self) -> String {
        if self.typed.secret { &self.typed.text } else { self.typed.text.trim() }.to_owned()
    }
}
