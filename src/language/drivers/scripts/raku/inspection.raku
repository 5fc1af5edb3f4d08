# Prints what `inspection.rs` describes of a Raku source.
#
# Only running a source tells whether its value is a function. A program is stopped as soon as it
# reads or prints. The `place` is where the last statement starts, with which the function is loaded.

use MONKEY-SEE-NO-EVAL;

class Golfcheck {
    my constant MOST-TRIES = 4;

    my class Silent is IO::Handle {
        method print(|) { True }
    }

    my class Forbidden is IO::Handle {
        has &.stop;
        method print(|) { &!stop() }
        method put(|) { &!stop() }
        method say(|) { &!stop() }
        method write(|) { &!stop() }
    }

    # A block that stood alone would be run, and not be a value.
    sub bound($source, $start) {
        $source.substr(0, $start) ~ ';my \golfed = ' ~ $source.substr($start) ~ "\n;golfed";
    }

    # Only the compiler can tell where a statement starts, so it is asked about the likely places.
    sub last-start($source) {
        my $depth = 0;
        my @starts = $source.comb.kv.map: -> $index, $character {
            $depth += '([{'.contains($character) - ')]}'.contains($character);
            $index + 1 if $depth == 0 && ";\n".contains($character);
        }
        my @followed = @starts.grep: { $source.substr($_) ~~ /^ <[\s;]>* <-[\s;#]>/ };
        @followed.tail(MOST-TRIES).reverse.first({ try EVAL 'sub {' ~ bound($source, $_) ~ '}' }) // 0;
    }

    sub link($function) {
        my $count = $function.count;
        "link {$function.arity}" ~ ($count == Inf ?? '' !! " $count");
    }

    method inspect($source, $declared, $sought) {
        my $out = $*OUT;
        my $stop = { $out.put('program'); exit };
        my ($start, $value);
        {
            my $*ERR = Silent.new;
            my $*OUT = Forbidden.new(:$stop);
            $start = last-start($source);
            $value := try EVAL $declared ?? "$source\n;&$declared" !! bound($source, $start);
        }
        my $is-function = $value ~~ Callable && $value.defined && $value.name ne 'MAIN';
        $stop() unless $is-function || $sought eq 'function' || $sought eq 'terms' && $value ~~ Iterable;
        put "function\nplace $start";
        put link($value) if $is-function && $value !~~ Regex;
    }
}

Golfcheck.inspect(@*ARGS.shift.IO.slurp, |@*ARGS.splice.map(*.split('=', 2)[1]));
