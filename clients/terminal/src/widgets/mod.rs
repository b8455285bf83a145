//! Parts of the screen that several pages use.

pub mod fan;
pub mod field;
pub mod list;
pub mod pager;
pub mod text_box;
