//! Pages that ask for a few values.

use std::env;

use crossterm::event::KeyCode;
use ddz_client::{Credentials, Link, LinkKind};
use ddz_proto::v1::play_request::Join;
use ddz_proto::v1::play_request::join::Target;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Padding;

use crate::command::{Command, FormKind};
use crate::house_rules;
use crate::input::Input;
use crate::look::{self, Look};
use crate::widgets::field::Field;
use crate::widgets::list::{scroll, step};

const WIDTH: u16 = 56;
const LABEL_WIDTH: u16 = 20;

/// Where a pasted code or link leads. The server finds the code in anything that is no link.
pub fn by_invitation(text: String, watch: bool) -> Join {
    let (code, watch) = match Link::find(&text) {
        Some(link) => (link.id, watch || link.kind == LinkKind::Watch),
        None => (text, watch),
    };
    Join { target: Some(Target::Code(code)), watch, ..Default::default() }
}

pub struct Form {
    kind: FormKind,
    title: &'static str,
    fields: Vec<Field>,
    focus: usize,
}

impl Form {
    /// `name` is the player's present name, if they have one.
    pub fn new(kind: FormKind, look: Look, name: &str) -> Self {
        let named = |name: &str| Field::text(look.say("Name", "名字"), "").holding(name, false);
        let password = |label, placeholder| Field::text(label, placeholder).holding("", true);
        let code =
            Field::text(look.say("Table code", "房间号"), look.say("six characters, or a link", "六位字符或邀请链接"));
        let (title, fields) = match kind {
            FormKind::Guest => {
                let suggestion = if name.is_empty() { env::var("USER").unwrap_or_default() } else { name.to_owned() };
                (look.say("Welcome! What is your name?", "欢迎！怎么称呼你？"), vec![named(&suggestion)])
            }
            FormKind::SignIn => {
                (look.say("Sign in", "登录"), vec![named(name), password(look.say("Password", "密码"), "")])
            }
            FormKind::Register => {
                let first = password(look.say("Password", "密码"), look.say("8 characters or more", "至少 8 个字符"));
                let again = password(look.say("Password again", "再输一遍密码"), "");
                (look.say("Register, and keep your scores", "注册账号，保留战绩"), vec![named(name), first, again])
            }
            FormKind::Join => (look.say("Join a table", "加入房间"), vec![code]),
            FormKind::Watch => (look.say("Watch a table", "观战"), vec![code]),
            FormKind::HouseRules(room) => (look.say("Make a table", "创建房间"), house_rules::fields(&room, look)),
        };
        Self { kind, title, fields, focus: 0 }
    }

    pub fn on_input(&mut self, input: &Input, look: Look) -> Option<Command> {
        let count = self.fields.len();
        let field = &mut self.fields[self.focus];
        match *input {
            Input::Key(KeyCode::Tab) if self.kind == FormKind::Guest => return Some(Command::Open(FormKind::SignIn)),
            Input::Key(KeyCode::Down | KeyCode::Tab) => self.focus = step(self.focus, count, true),
            Input::Key(KeyCode::Up | KeyCode::BackTab) => self.focus = step(self.focus, count, false),
            // House rules all have defaults, so there Enter is done at any field.
            Input::Key(KeyCode::Enter) if !matches!(self.kind, FormKind::HouseRules(_)) && self.focus + 1 < count => {
                self.focus += 1
            }
            Input::Key(KeyCode::Enter) => return Some(self.submit(look).unwrap_or_else(Command::Warn)),
            Input::Key(key @ (KeyCode::Left | KeyCode::Right | KeyCode::Char(' '))) if !field.choices.is_empty() => {
                field.chosen = step(field.chosen, field.choices.len(), key != KeyCode::Left);
            }
            _ => drop(field.typed.edit(input)),
        }
        None
    }

    fn submit(&self, look: Look) -> Result<Command, String> {
        let value = |index: usize| self.fields[index].value();
        Ok(match self.kind {
            FormKind::Guest => Command::Identify(Credentials::Guest(value(0))),
            FormKind::SignIn => Command::Identify(Credentials::SignIn { name: value(0), password: value(1) }),
            FormKind::Register if value(1) != value(2) => {
                return Err(look.say("The two passwords differ.", "两次输入的密码不一样。").to_owned());
            }
            FormKind::Register => Command::Identify(Credentials::Register { name: value(0), password: value(1) }),
            FormKind::Join | FormKind::Watch => Command::Join(by_invitation(value(0), self.kind == FormKind::Watch)),
            FormKind::HouseRules(_) => {
                let table = house_rules::read(&self.fields, look)?;
                let wait_for_ready = table.bots == house_rules::other_seats(&table.options.unwrap_or_default());
                Command::Join(Join { target: Some(Target::Create(table)), wait_for_ready, ..Default::default() })
            }
        })
    }

    pub fn draw(&self, frame: &mut Frame, area: Rect, look: Look) -> Line<'static> {
        let margin = u16::from(usize::from(area.height) >= self.fields.len() + 4);
        let panel = look::panel(self.title).padding(Padding::symmetric(1, margin));
        let area = look::middle(area, WIDTH, self.fields.len() + 2 + 2 * usize::from(margin));
        let inner = panel.inner(area);
        frame.render_widget(panel, area);
        let shown = self.fields.iter().enumerate().skip(scroll(self.focus, inner.height));
        for ((index, field), row) in shown.zip(inner.rows()) {
            let focused = index == self.focus;
            let widths = [Constraint::Length(LABEL_WIDTH.min(row.width / 2)), Constraint::Fill(1)];
            let [label, value] = Layout::horizontal(widths).areas(row);
            let (mark, style) = if focused { ('›', look::ACCENT) } else { (' ', Style::new()) };
            frame.render_widget(Span::styled(format!("{mark} {}", field.label), style), label);
            match field.choices.get(field.chosen) {
                Some(choice) if focused => {
                    frame.render_widget(Span::styled(format!("‹ {choice} ›"), look::FOCUS), value)
                }
                Some(choice) => frame.render_widget(Span::styled(*choice, look::BOLD), value),
                None => field.typed.draw(frame, value, field.placeholder, focused),
            }
        }
        let (done, back) = (("Enter", look.say("done", "确定")), ("Esc", look.say("back", "返回")));
        match self.kind {
            FormKind::Guest => look::key_line(&[
                ("Enter", look.say("play as a guest", "以游客身份开始")),
                ("Tab", look.say("sign in", "登录")),
                ("Ctrl-C", look.say("quit", "退出")),
            ]),
            FormKind::HouseRules(_) => {
                look::key_line(&[("↑↓", look.say("choose", "选择")), ("←→", look.say("change", "更改")), done, back])
            }
            _ => look::key_line(&[done, back]),
        }
    }
}
