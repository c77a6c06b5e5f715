//! A program as a library: what it declares, and all that one call of it does.

use anyhow::Result;

use super::notation::Notation;
use super::oracle::Draw;
use super::outline::ClassOutline;
use super::source::Place;
use super::subject::Stop;
use super::value::{Slot, Value};

pub trait Library {
    /// What the program declares, or what stopped it from loading.
    fn contents(&mut self) -> Result<Result<Contents, Stop>>;

    /// Starts afresh, with no objects and no static state.
    fn reset(&mut self, seed: u64) -> Result<()>;

    /// The same, for more than plain calls until the next reset. False if this program cannot serve that.
    fn reset_for(&mut self, _purpose: Purpose, _seed: u64) -> Result<bool> {
        Ok(false)
    }

    /// One observation for each request, up to the first that ends the program.
    fn observe(&mut self, requests: &[Request<'_>]) -> Result<Vec<Observation>>;
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// Each observation has its `work`.
    Counting,
    /// It takes [`Target::Draws`].
    Drawing,
}

pub struct Contents {
    /// A module counts as a class of static methods. Where parameters have no types, their types are empty,
    /// and a method is listed once for each number of arguments that it takes.
    pub classes: Vec<ClassOutline>,
    pub routines: Vec<Routine>,
    pub notation: &'static dyn Notation,
    /// In place of the classes, where the compiler was given the lab's [`Interface`](super::interface::Interface).
    pub fits: Vec<Fit>,
}

/// Of one prototype.
#[derive(Clone, PartialEq)]
pub enum Fit {
    Callable,
    Missing,
    /// With what the compiler says of the call.
    Misfit(String),
}

pub struct Request<'a> {
    pub target: Target,
    pub class: &'a str,
    pub name: &'a str,
    pub parameters: &'a [String],
    pub args: &'a [Value],
    /// Where the result is kept for later requests.
    pub keep: Option<Slot>,
    pub passing: Option<&'a Passing>,
}

impl<'a> Request<'a> {
    pub fn of(target: Target, args: &'a [Value]) -> Self {
        Self { target, class: "", name: "", parameters: &[], args, keep: None, passing: None }
    }
}

/// Where the arguments go that are not passed by position.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Passing {
    /// For each argument, the name that it is passed by, or an empty one.
    pub keywords: Vec<String>,
    /// The last argument is then a list of tuples. This method of the result is called with each, and the last answer counts.
    pub result_method: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Constructor,
    /// Makes an object without running any constructor.
    Allocation,
    Function,
    Method(Slot),
    Field(Slot),
    /// Gives a field the one argument.
    Assignment(Slot),
    /// Names all that a class extends or implements.
    Ancestors,
    /// The next draws are to give these options, counted from 0, and then go by chance. Gives the draws since the last such
    /// request, each with the number of requests before it, as [`Drawn::read`] takes them.
    Draws,
}

#[derive(Clone)]
pub struct Observation {
    /// [`Stop::Waiting`] means that the call read from the keyboard.
    pub outcome: Result<Value, Stop>,
    /// The class of what it threw, and the classes that this extends.
    pub thrown: Vec<String>,
    pub printed: String,
    /// The arguments as the call left them.
    pub arguments: Vec<Value>,
    pub shared: Option<Shared>,
    /// Its calls, its loop turns, and the items that the library went through for it.
    pub work: u64,
    /// The program can take no more requests until it is reset.
    pub is_last: bool,
}

impl Observation {
    pub fn of(outcome: Result<Value, Stop>) -> Self {
        let (thrown, arguments) = (Vec::new(), Vec::new());
        Self { outcome, thrown, printed: String::new(), arguments, shared: None, work: 0, is_last: false }
    }

    pub fn last(stop: Stop) -> Self {
        Self { is_last: true, ..Self::of(Err(stop)) }
    }
}

/// One random number of a reference.
#[derive(Clone)]
pub struct Drawn {
    /// The place of the call that drew it.
    pub call: usize,
    pub draw: Draw,
    pub option: usize,
}

impl Drawn {
    pub fn read(value: &Value) -> Option<Self> {
        let [call, least, options, site, option] = value.items() else { return None };
        let count = |value: &Value| value.integer()?.try_into().ok();
        let draw = Draw { site: site.to_string(), options: count(options)?, least: least.integer() };
        Some(Self { call: count(call)?, draw, option: count(option)? })
    }
}

/// Who else holds the very array or collection that a call returned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shared {
    Argument,
    /// Only an array or a collection inside it.
    PartOfArgument,
    EarlierResult,
}

/// A named piece of source: a method, a function or a variable's first value. With no name, the rest of its owner.
pub struct Routine {
    /// Its class or module.
    pub owner: String,
    pub name: String,
    pub place: Place,
    pub uses: Vec<Use>,
}

pub struct Use {
    pub kind: UseKind,
    /// With dots between its parts, as in `Arrays.sort`.
    pub name: String,
    pub line: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UseKind {
    /// Calls or mentions a routine of the program's own.
    Own,
    /// The same for one of the language or its libraries.
    Call,
    Import,
    /// One of [`CONSTRUCTS`], apart from `loop` and `recursion`.
    Construct,
    /// Declares a field that is neither private nor a constant.
    OpenField,
}

pub const CONSTRUCTS: [&str; 11] =
    ["loop", "for", "while", "comprehension", "recursion", "if", "switch", "try", "lambda", "package", "public class"];
