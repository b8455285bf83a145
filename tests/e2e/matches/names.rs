//! Names in every script, and text as people paste it.

use futures_util::future::join_all;
use tonic::Status;

use super::client::*;
use crate::cluster;

fn password(name: &str) -> String {
    format!("the password of {name}")
}

async fn register(guest: &Player, name: &str) -> Result<v1::Player, Status> {
    let request = v1::RegisterRequest { name: name.into(), password: password(name) };
    Ok(guest.accounts().register(request).await?.into_inner().player.unwrap())
}

async fn sign_in(anyone: &Player, typed: &str, name: &str) -> Result<v1::Player, Status> {
    let request = v1::SignInRequest { name: typed.into(), password: password(name) };
    Ok(anyone.accounts().sign_in(request).await?.into_inner().player.unwrap())
}

async fn shown(player: &Player) -> String {
    player.accounts().renew_token(v1::RenewTokenRequest {}).await.unwrap().into_inner().player.unwrap().name
}

#[tokio::test]
async fn names_that_differ_in_their_marks_are_different_accounts() {
    let cluster = cluster().start().await;
    let names = ["राम", "रीमा", "सीता", "सेतु", "นิด", "นัด", "Hùng", "Hưng", "علی\u{200c}رضا", "👩\u{200d}🌾", "℡小雨"];
    let (namesake, neighbour) = (Player::guest(&cluster, "रीमा").await, Player::guest(&cluster, "रोमा").await);
    let mut accounts = Vec::new();
    for name in names {
        accounts.push(register(&Player::guest(&cluster, name).await, name).await.unwrap());
    }
    for (name, account) in names.into_iter().zip(accounts) {
        assert_eq!(account.name, name);
        assert_eq!(sign_in(&namesake, &format!("{name}\n"), name).await.unwrap(), account);
        assert_eq!(reason(register(&namesake, &name.to_uppercase()).await), "NAME_TAKEN");
    }
    assert_eq!(reason(sign_in(&namesake, "Hưng", "Hùng").await), "BAD_CREDENTIALS");
    assert_eq!(sign_in(&namesake, "hung", "Hùng").await.unwrap().name, "Hùng");
    assert!(shown(&namesake).await.starts_with("रीमा#"));
    assert_eq!(shown(&neighbour).await, "रोमा");
}

#[tokio::test]
async fn of_those_who_race_for_a_name_one_gets_it() {
    let cluster = cluster().start().await;
    let guests = join_all((0..9).map(|_| Player::guest(&cluster, "guest"))).await;
    let names = ["Dũng", "Dung", "Dừng"];
    let tries = guests.iter().enumerate().map(|(index, guest)| register(guest, names[index / 3]));
    let mut answers = join_all(tries).await.into_iter();
    for name in names {
        let refused: Vec<_> = answers.by_ref().take(3).filter(Result::is_err).map(reason).collect();
        assert_eq!(refused, ["NAME_TAKEN"; 2], "{name}");
    }
}

#[tokio::test]
async fn a_pasted_invitation_finds_the_table_and_persian_can_be_written_there() {
    let cluster = cluster().start().await;
    let (ana, bo) = (Player::guest(&cluster, "ana").await, Player::guest(&cluster, "小明\n").await);
    let mut stream = ana.join(create(0, brisk())).await;
    let v1::Joined { code, table_id, .. } = stream.joined.clone();
    for pasted in [format!("房间号：【{code}】。"), format!("http://example.com/#/table/{code}?from=chat 快来")]
    {
        let seated = bo.matches().join_table(v1::JoinTableRequest { code: pasted, ..Default::default() }).await;
        assert_eq!(seated.unwrap().into_inner().table_id, table_id);
    }
    assert_eq!(shown(&bo).await, "小明");
    let line = "می\u{200c}خواهم";
    stream.ask(Ask::Chat(line.into())).await.unwrap();
    assert_eq!(stream.until(|kind| if let Kind::Chatted(said) = kind { Some(said.text) } else { None }).await, line);
}
