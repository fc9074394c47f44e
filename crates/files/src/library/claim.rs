//! What a famous pattern does, in words, and the speed at which to watch it.

use lifelapse_core::{
    Kind, Speed,
    library::Claim,
    numbers::{counted, grouped},
};

pub fn describe(claim: Claim) -> String {
    match claim {
        Claim::StillLife => "Still life".into(),
        Claim::Oscillator { period } => format!("Period {period}"),
        Claim::Spaceship { period, shift } => {
            let speed = Kind::Spaceship { period, shift }.speed().map(|speed| speed.to_string());
            format!("{}, period {period}", speed.unwrap_or_default())
        }
        Claim::Gun { period } => format!("Gun, period {period}"),
        Claim::Grows { period, cells } => {
            format!("{} every {}", counted(cells, "more cell"), counted(period, "generation"))
        }
        Claim::Reaches { generation, cells } => {
            format!("{} at {}", counted(cells, "cell"), grouped(generation))
        }
        Claim::Quadratic => "Quadratic growth".into(),
        Claim::Settles { generation } => format!("Settles at {}", grouped(generation)),
        Claim::Dies { generation } => format!("Dies at {}", grouped(generation)),
        Claim::Copies { generations, copies } => {
            format!("{copies} copies after {}", counted(generations, "generation"))
        }
        _ => String::new(),
    }
}

/// Describes an eater or a reflector by its number of lanes and its repeat time.
pub fn lanes([count, repeat_time]: [u64; 2]) -> String {
    format!("{}, repeat time {repeat_time}", counted(count, "lane"))
}

/// Returns a spaceship's speed as an unreduced fraction, such as `2c/4`, which people also search
/// for.
pub fn unreduced_speed(claim: Claim) -> String {
    let Claim::Spaceship { period, shift: [x, y] } = claim else { return String::new() };
    format!("{}c/{period}", x.abs().max(y.abs()))
}

/// Chooses a speed that is slow enough to follow a short period, or fast enough to show a long
/// lifespan in about a minute.
pub fn speed(claim: Claim) -> Speed {
    let wanted = match claim {
        Claim::Oscillator { period } | Claim::Spaceship { period, .. } => {
            (period as f64 * 1.5).min(30.0)
        }
        Claim::Gun { .. } | Claim::Grows { .. } => 30.0,
        Claim::Quadratic => 120.0,
        Claim::Settles { generation }
        | Claim::Dies { generation }
        | Claim::Reaches { generation, .. } => (generation as f64 / 40.0).max(15.0),
        _ => 15.0,
    };
    Speed::STOPS.into_iter().find(|stop| stop.per_second() >= wanted).unwrap_or(Speed::NORMAL)
}
