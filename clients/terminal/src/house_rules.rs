//! House rules as form fields and as words.

use ddz_client::fold;
use ddz_proto::v1::{AllPass, Bidding, BotLevel, CreateTableRequest, Options};

use crate::look::Look;
use crate::widgets::field::Field;

const BIDDINGS: [Bidding; 3] = [Bidding::Points, Bidding::Rob, Bidding::Random];
const ALL_PASSES: [AllPass; 2] = [AllPass::Redeal, AllPass::RandomLandlord];
const LEVELS: [BotLevel; 3] = [BotLevel::Easy, BotLevel::Normal, BotLevel::Expert];

fn bidding_name(bidding: Bidding, look: Look) -> &'static str {
    match bidding {
        Bidding::Unspecified | Bidding::Points => look.say("bid points", "叫分"),
        Bidding::Rob => look.say("call and rob", "抢地主"),
        Bidding::Random => look.say("random landlord", "随机地主"),
    }
}

pub fn fields(look: Look) -> Vec<Field> {
    let no_yes = look.say(["no", "yes"], ["否", "是"]);
    let all_passes = look.say(["deal again", "random landlord"], ["重新发牌", "随机地主"]);
    let levels = look.say(["easy", "normal", "expert"], ["简单", "普通", "高手"]);
    vec![
        Field::choice(look.say("Bots", "机器人"), &["0", "1", "2"], 0),
        Field::choice(look.say("Bot level", "机器人水平"), &levels, 1),
        Field::choice(look.say("Bidding", "叫地主方式"), &BIDDINGS.map(|bidding| bidding_name(bidding, look)), 0),
        Field::choice(look.say("If all pass", "都不叫时"), &all_passes, 0),
        Field::choice(look.say("Doubling", "加倍"), &no_yes, 0),
        Field::choice(look.say("List in the lobby", "公开房间"), &no_yes, 0),
        Field::text(look.say("Stake", "底分"), "1"),
        Field::text(look.say("Multiplier cap", "封顶倍数"), look.say("none", "不封顶")),
        Field::text(look.say("Seconds a turn", "每步秒数"), look.say("30, or 600 alone", "30（独自一人时 600）")),
        Field::text(look.say("Bot pause, ms", "机器人停顿毫秒"), "1000"),
    ]
}

/// The table that [`fields`] describe. Whether a number is in range is the server's to say.
pub fn read(fields: &[Field], look: Look) -> Result<CreateTableRequest, String> {
    let [bots, level, bidding, all_pass, doubling, public, stake, cap, seconds, pause] = fields else {
        unreachable!("these are the fields above");
    };
    let number = |field: &Field| {
        let (label, text) = (field.label, fold(&field.value()));
        let complaint = |_| look.say(format!("{label}: give a whole number."), format!("{label}：请输入整数。"));
        (!text.is_empty()).then(|| text.parse().map_err(complaint)).transpose()
    };
    let options = Options {
        bidding: Some(BIDDINGS[bidding.chosen].into()),
        // Without an auction nobody can pass.
        all_pass: (BIDDINGS[bidding.chosen] != Bidding::Random).then(|| ALL_PASSES[all_pass.chosen].into()),
        bot_level: Some(LEVELS[level.chosen].into()),
        doubling: Some(doubling.chosen == 1),
        stake: number(stake)?,
        cap: number(cap)?,
        turn_seconds: number(seconds)?,
        bot_delay_ms: number(pause)?,
        ..Options::default()
    };
    let (bots, public) = (bots.chosen as i32, public.chosen == 1);
    Ok(CreateTableRequest { bots, public, options: Some(options), wait_for_ready: false })
}

/// The rules that matter to someone choosing a table, in one line.
pub fn describe_rules(options: &Options, look: Look) -> String {
    let (stake, cap, seconds) = (options.stake(), options.cap(), options.turn_seconds());
    let parts = [
        Some(bidding_name(options.bidding(), look).to_owned()),
        options.doubling().then(|| look.say("doubling", "可加倍").to_owned()),
        (stake > 1).then(|| look.say(format!("stake {stake}"), format!("底分 {stake}"))),
        (cap > 0).then(|| look.say(format!("cap ×{cap}"), format!("{cap} 倍封顶"))),
        (seconds > 0).then(|| look.say(format!("{seconds} s a turn"), format!("每步 {seconds} 秒"))),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}
