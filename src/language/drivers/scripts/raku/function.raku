# Calls a Raku function entry once a request; `protocol.rs` describes the protocol.
#
# This is one file because Raku would compile a module anew in each process.

use MONKEY-SEE-NO-EVAL;

# The source sees the names round this call, so it stands outside our class.
sub golfcheck-load($golfcheck-code) { EVAL $golfcheck-code, :filename<entry.raku> }

class Golfcheck {
    my constant DEEPEST = 256;

    sub quit($message) { note $message; exit 1 }

    sub untagged(\value) {
        return [value.map(&untagged)] if value ~~ Positional;
        return value unless value ~~ Associative;
        my ($tag, $content) = value.head.kv;
        given $tag {
            when 'float' { $content.subst('inity').Num }
            when 'record' { untagged($content).map({ .[0] => .[1] }).Hash }
            default { untagged($content) }
        }
    }

    sub text($text) {
        '"' ~ $text.ords.map({ $_ < 32 || $_ == 34 | 92 ?? .fmt('\u%04x') !! .chr }).join ~ '"';
    }

    sub float($number) { $number.Num.raku.subst('Inf', 'Infinity') }

    # An endless value stops once it has more than `$room` characters.
    sub items(\values, $room is copy, $depth) {
        my @parts;
        for values<> -> \item {
            @parts.push: tagged(item, $room, $depth + 1);
            last if ($room -= @parts.tail.chars + 2) < 0;
        }
        "[{@parts.join(', ')}]";
    }

    sub tagged(Mu \value, $room, $depth = 0) {
        return value.so.Str.lc if value.WHAT =:= Junction;
        return 'null' unless value.defined;
        return '#object ["a list that holds itself, or is nested too deeply"]' if $depth == DEEPEST;
        given value {
            when Bool { .Str.lc }
            when Str | Match { text(.Str) }
            when Int { .Int.Str }
            when Num { float($_) }
            when Real { "#object [{text(.Str)}, {$_ == .Int ?? .Int !! float($_)}]" }
            when Blob { '#u8 ' ~ items(.list, $room, $depth) }
            when Pair { items((.key, .value), $room, $depth) }
            when Setty { '#set ' ~ items(.keys, $room, $depth) }
            when Baggy { '#map ' ~ items(.pairs, $room, $depth) }
            when Map { '#record ' ~ items(.pairs, $room, $depth) }
            when Iterable { items($_, $room, $depth) }
            default { "#object [{text(.gist)}]" }
        }
    }

    sub answer(\entry, @calls, %setup) {
        return (entry ~~ Callable ?? entry.() !! entry).cache.head(@calls[0][0]).List if %setup<answer> eq 'terms';
        my Mu $value := entry;
        for @calls -> @arguments {
            quit 'the function is not curried' unless $value ~~ Callable;
            # A list is passed bare, so that it is not one item. Any other argument can be changed.
            my @passed := @arguments.map({ $_ ~~ Iterable ?? $_<> !! $_ }).List;
            $value := $value ~~ Regex ?? @passed[0] ~~ $value !! $value(|@passed);
        }
        # A failure would otherwise pass for none.
        $value.sink if $value ~~ Failure;
        %setup<answer> eq 'argument' ?? @calls.map(*.Slip)[%setup<argument>] !! $value;
    }

    method serve($source) {
        my $requests = open '/dev/fd/3', :bin;
        # The top bit of a length is a flag.
        my &receive = { $requests.read(($requests.read(4) || exit).read-uint32(0, LittleEndian) % 2**31) };
        my ($marker, @fields) = receive().decode('latin-1').split("\xff", :skip-empty);
        my %setup = @fields.map(*.encode('latin-1').decode.split('=', 2).Slip);
        my ($name, $start) = %setup<function>, +%setup<place>;
        my \entry = golfcheck-load $name ?? "$source\n;&$name"
            !! $source.substr(0, $start) ~ ';my \golfed = ' ~ $source.substr($start) ~ "\n;golfed";
        quit 'the source defines no function' unless entry ~~ Callable || %setup<answer> eq 'terms';
        loop {
            my \value = answer(entry, untagged(Rakudo::Internals::JSON.from-json(receive().decode)), %setup);
            my $reply = (%setup<truth> eq 'true' ?? value.so.Str.lc !! tagged(value, +%setup<limit>)).encode;
            $*ERR.print: $marker;
            $*OUT.write: $marker.encode ~ blob8.new($reply.bytes.polymod(256 xx 3)) ~ $reply;
            .flush for $*ERR, $*OUT;
        }
    }
}

Golfcheck.serve(@*ARGS.shift.IO.slurp);
