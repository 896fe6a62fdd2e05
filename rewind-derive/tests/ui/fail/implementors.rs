use rewind::Rewind;

#[derive(Rewind)]
struct Bat;
#[derive(Rewind)]
struct Shooter<T>(T);
struct Sound;

#[rewind::implementors(Bat, Sound)] // No derive.
trait Noisy {}
impl Noisy for Bat {}
impl Noisy for Sound {}

#[rewind::implementors(Bat)] // No impl.
trait Swimmer {}

#[rewind::implementors(Shooter<u8>, Shooter<u16>)] // One name.
trait Armed {}
impl<T: 'static> Armed for Shooter<T> {}

#[rewind::implementors(Bat)]
trait Actor<World> {} // A parameter.

#[rewind::implementors()] // No types.
trait Lonely {}

#[rewind::implementors(Bat)]
#[rewind(clone)] // Not for a trait.
trait Flier {}
impl Flier for Bat {}

#[rewind::implementors(Bat)] // Not a trait.
struct Cave;

fn main() {}
