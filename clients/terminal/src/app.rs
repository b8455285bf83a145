//! Which page is up, and the traffic between the pages and the server.

use std::future::pending;
use std::time::Instant;

use anyhow::anyhow;
use crossterm::event::KeyCode;
use ddz_proto::v1::play_request::join::Target;
use ddz_proto::v1::play_request::{Join, Leave, Request};
use ddz_proto::v1::{self, PlayRequest};
use ddz_wire::Language;
use futures_util::future::BoxFuture;
use futures_util::{FutureExt, TryFutureExt};
use ratatui::Frame;
use tonic::{Code, Status};

use crate::identity::{Identities, Identity};
use crate::link::{self, Link, Update};
use crate::look::Look;
use crate::pages::{self, Form, Leaderboard, Lobby, Menu, Page, Purpose};
use crate::server::{Credentials, Server};
use crate::table::TablePage;
use crate::tty::Input;

/// What a page asks the app to do.
pub enum Wish {
    Open(Purpose),
    Identify(Credentials),
    Join(Join),
    Send(PlayRequest),
    Leave,
    /// Shows a page of the lobby, by its token.
    Tables(String),
    Board(v1::GetLeaderboardRequest),
    Complain(String),
    SwitchLanguage,
    Back,
    Quit,
}

/// What comes from the server.
pub enum News {
    Identified(Identity, Option<Target>),
    Tables(v1::ListTablesResponse),
    Board(v1::GetLeaderboardResponse, Option<v1::Entry>),
    Failed(Status),
    Link(Update),
}

pub struct App {
    server: Server,
    identities: Identities,
    look: Look,
    me: Option<Identity>,
    /// The table to go to once the player has a name.
    invitation: Option<String>,
    /// It covers the table, if there is one.
    page: Option<Page>,
    table: Option<TablePage>,
    link: Option<Link>,
    /// Whether to start the first game unasked, as soon as its commitment is seen.
    eager: bool,
    offline: bool,
    /// The one unary call under way. A new one replaces it, so no stale reply is shown.
    call: Option<BoxFuture<'static, Result<News, Status>>>,
    notice: Option<String>,
    done: bool,
}

impl App {
    /// Greets the server as the remembered or the named player, or else asks for a name.
    pub async fn start(
        mut server: Server,
        identities: Identities,
        look: Look,
        name: Option<String>,
        invitation: Option<String>,
    ) -> anyhow::Result<Self> {
        let remembered = identities.recall(name.as_deref())?;
        server.token = remembered.as_ref().map(|identity| identity.token.clone());
        let mut app = Self {
            server,
            identities,
            look,
            me: None,
            invitation,
            page: Some(Page::Form(Form::new(Purpose::Guest, look, ""))),
            table: None,
            link: None,
            eager: false,
            offline: false,
            call: None,
            notice: None,
            done: false,
        };
        let (credentials, name, registered) = match (remembered, name) {
            (Some(identity), _) => (Credentials::Renew, identity.name, identity.registered),
            (None, Some(name)) => (Credentials::Guest { name: name.clone() }, name, false),
            (None, None) => return Ok(app),
        };
        match identify(app.server.clone(), credentials).await {
            Ok(news) => app.on_news(news)?,
            Err(status) if matches!(status.code(), Code::Unauthenticated | Code::AlreadyExists) => {
                let has_password = registered || status.code() == Code::AlreadyExists;
                let purpose = if has_password { Purpose::SignIn } else { Purpose::Guest };
                app.page = Some(Page::Form(Form::new(purpose, look, &name)));
                app.notice = Some(status.message().to_owned());
            }
            Err(status) => return Err(anyhow!("{}: {}", app.server.address(), status.message())),
        }
        Ok(app)
    }

    pub fn is_done(&self) -> bool {
        self.done
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        let reconnecting = self.look.say("Connection lost. Reconnecting…", "连接已断开，正在重连…");
        let notice = if self.offline { Some(reconnecting) } else { self.notice.as_deref() };
        match (&mut self.page, &mut self.table) {
            (Some(page), _) => {
                let who = self.me.as_ref().map(|me| format!("{} · ", me.name)).unwrap_or_default();
                pages::draw(page, frame, self.look, &(who + &self.server.address()), notice);
            }
            (None, Some(table)) => table.draw(frame, self.look, notice),
            (None, None) => {}
        }
        self.look.finish(frame.buffer_mut());
    }

    pub fn on_input(&mut self, input: &Input) {
        self.notice = None;
        let wish = match (input, &mut self.page, &mut self.table) {
            (Input::Control('c' | 'd'), ..) => Some(Wish::Quit),
            (Input::Key(KeyCode::Esc), Some(Page::Queue(_)), _) => Some(Wish::Leave),
            (Input::Key(KeyCode::Esc), Some(_), _) => Some(Wish::Back),
            (_, Some(page), _) => page.on_input(input, self.look),
            (_, None, table) => table.as_mut().and_then(|table| table.on_input(input, self.look)),
        };
        if let Some(wish) = wish {
            self.grant(wish);
        }
    }

    fn grant(&mut self, wish: Wish) {
        match wish {
            Wish::Open(purpose) => {
                let name = self.me.as_ref().map_or("", |me| &me.name);
                self.page = Some(Page::Form(Form::new(purpose, self.look, name)));
            }
            Wish::Identify(credentials) => self.call = Some(identify(self.server.clone(), credentials).boxed()),
            Wish::Join(join) => self.join(join),
            Wish::Send(request) => self.send(request),
            Wish::Leave if self.offline => self.end_visit(None),
            Wish::Leave => self.send(link::request(Request::Leave(Leave {}))),
            Wish::Tables(page_token) => {
                if !matches!(self.page, Some(Page::Lobby(_))) {
                    self.page = Some(Page::Lobby(Lobby::default()));
                }
                self.call = Some(self.server.clone().tables(page_token).map_ok(News::Tables).boxed());
            }
            Wish::Board(query) => {
                if !matches!(self.page, Some(Page::Leaderboard(_))) {
                    self.page = Some(Page::Leaderboard(Leaderboard::default()));
                }
                let call =
                    self.server.clone().board(query, self.me.as_ref().map(|me| me.id.clone()).unwrap_or_default());
                self.call = Some(call.map_ok(|(page, mine)| News::Board(page, mine)).boxed());
            }
            Wish::Complain(complaint) => self.notice = Some(complaint),
            Wish::SwitchLanguage => {
                self.look.language = self.look.say(Language::Chinese, Language::English);
                self.server.language = self.look.language;
            }
            Wish::Back => self.go_back(),
            Wish::Quit => self.done = true,
        }
    }

    fn join(&mut self, join: Join) {
        self.eager = join.wait_for_ready;
        if matches!(join.target, Some(Target::QuickMatch(_))) {
            self.page = Some(Page::Queue(Instant::now()));
        }
        self.link = Some(Link::open(self.server.clone(), join));
    }

    fn send(&self, request: PlayRequest) {
        if let Some(link) = &self.link {
            link.send(request);
        }
    }

    fn go_back(&mut self) {
        self.call = None;
        if self.table.is_some() {
            self.page = None;
            return;
        }
        (self.link, self.offline) = (None, false);
        self.page = Some(match &self.me {
            Some(me) => Page::Menu(Menu::new(me.registered)),
            None => Page::Form(Form::new(Purpose::Guest, self.look, "")),
        });
    }

    /// Ends a visit. A form that failed to start one stays up, to be corrected.
    fn end_visit(&mut self, why: Option<String>) {
        (self.link, self.offline) = (None, false);
        if self.table.take().is_some() || matches!(self.page, Some(Page::Queue(_))) {
            self.go_back();
        }
        self.notice = why;
    }

    /// Waits for the server. It may be cancelled without loss.
    pub async fn news(&mut self) -> News {
        let Self { call, link, .. } = self;
        let reply = async {
            let Some(under_way) = call else { return pending().await };
            let reply = under_way.await;
            *call = None;
            reply.unwrap_or_else(News::Failed)
        };
        let update = async {
            let Some(link) = link else { return pending().await };
            News::Link(link.next().await)
        };
        tokio::select! {
            news = reply => news,
            news = update => news,
        }
    }

    pub fn on_news(&mut self, news: News) -> anyhow::Result<()> {
        match (news, &mut self.page) {
            (News::Identified(identity, held_seat), _) => {
                self.identities.remember(&identity)?;
                self.server.token = Some(identity.token.clone());
                self.me = Some(identity);
                self.go_back();
                if let Some(target) = self.invitation.take().map(Target::Code).or(held_seat) {
                    self.join(Join { target: Some(target), ..Default::default() });
                }
            }
            (News::Tables(page), Some(Page::Lobby(lobby))) => lobby.show(page),
            (News::Board(page, mine), Some(Page::Leaderboard(board))) => board.show(page, mine),
            (News::Tables(_) | News::Board(..), _) => {}
            (News::Failed(status), _) => self.notice = Some(self.explain(&status)),
            (News::Link(update), _) => self.on_update(update),
        }
        Ok(())
    }

    fn on_update(&mut self, update: Update) {
        let look = self.look;
        match (update, &mut self.table) {
            (Update::Joined(joined), Some(table)) => {
                self.offline = false;
                table.resume(&joined);
            }
            (Update::Joined(joined), None) => {
                let table = TablePage::new(*joined);
                if self.eager {
                    self.send(table.ready(true));
                }
                (self.table, self.page, self.offline) = (Some(table), None, false);
            }
            (Update::Event(event), Some(table)) => {
                if let Some(farewell) = table.on_event(event, look) {
                    self.end_visit(farewell.reason(look).map(str::to_owned));
                }
            }
            (Update::Hints(hints), Some(table)) => table.on_hints(hints, look),
            (Update::Checked(kept), Some(table)) => {
                table.on_checked(kept);
                if !kept {
                    self.notice = Some(crate::table::promise(kept, look).to_owned());
                }
            }
            (Update::Event(_) | Update::Hints(_) | Update::Checked(_), None) => {}
            (Update::Refused(refusal), _) => self.notice = Some(refusal.message),
            (Update::Redirected, _) => {
                self.eager = false;
                self.notice = Some(look.say("You still have a seat at this table.", "你在这一桌还有座位。").to_owned());
            }
            (Update::Offline, _) => self.offline = true,
            (Update::Unconfirmed, _) => {
                let doubt = look.say("Your last request may not have arrived.", "上一个请求可能没有送达。");
                self.notice = Some(doubt.to_owned());
            }
            (Update::Ended(status), _) => self.end_visit(status.map(|status| self.explain(&status))),
        }
    }

    fn explain(&self, status: &Status) -> String {
        // Only an error from the connection itself has a source, and its message is not meant for players.
        match std::error::Error::source(status) {
            Some(_) => self.look.say("The server cannot be reached. Try again shortly.", "连不上服务器，请稍后重试。"),
            None => status.message(),
        }
        .to_owned()
    }
}

async fn identify(mut server: Server, credentials: Credentials) -> Result<News, Status> {
    let identity = server.clone().identify(credentials).await?;
    server.token = Some(identity.token.clone());
    // A new guest's token must not be lost over this. Joining any table leads to a held seat as well.
    Ok(News::Identified(identity, server.held_seat().await.unwrap_or(None)))
}
