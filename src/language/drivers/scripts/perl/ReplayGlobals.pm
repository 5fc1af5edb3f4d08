# The variables of package `main` as they were before the entry ran, and putting them back.
package ReplayGlobals;

use strict;
use warnings;
no strict 'refs';

# Variables whose values live in the interpreter, and so would outlast their names.
my @INTERNAL =
  ( qw(\\ | = - % ~ ^ : ? ! / " ; 0 _ @ ARGV ARGVOUT), ',', "\cA", "\cF", "\cL", "\cT", "\cW" );

# Scalars that no case can change, or that the driver sets; and so for arrays and for hashes.
my %FIXED = (
    '$' => qr/^(?:[1-9]\d*|[&`'+.<>()\[\]\cC\cE\cH\cN\cR\cS\cV]|[\0-\x1f].+)\z/s,
    '@' => qr/^(?:[-+_]|INC|[\0-\x1f].+)\z/s,
    '%' => qr/^(?:[-+!\cH]|ENV|INC|SIG|[\0-\x1f].+)\z/s,
);

# The packages that every perl has, and those that an entry's libraries load.
my $OWN_PACKAGES = qr/^(?:main|CORE|DB|IO|Internals|Regexp|Tie|UNIVERSAL|builtin|constant|mro|re|utf8|version)::\z/;
my $LIBRARIES    = qr/^(?:Exporter|List|XSLoader|feature|integer|strict|warnings)::\z/;

# The variables that show the driver: all with a caret but for a few plain ones, and three more.
my $PLAIN     = qr/[\cA\cF\cL\cN\cO\cR\cT\cV\cW\cX]|\cRE_\w+|\cCAPTURE\w*|(?:\cM|\cPREM|\cPOSTM)ATCH/;
my $TELLTALES = qr/^(?:(?!$PLAIN\z)[\0-\x1f].*|!|INC|SIG)\z/s;

sub names {
    return grep { !/::\z|^_</ } keys %main::;
}

# Notes the names that belong to perl and to the driver.
sub new {
    my ($class) = @_;
    my @made = map { \*{"main::$_"} } @INTERNAL;
    return bless { system => { map { $_ => 1 } keys %main:: } }, $class;
}

# The subs that the entry has defined or imported, by name.
sub subs {
    return map { $_ => \&{"main::$_"} } grep { defined &{"main::$_"} } names();
}

# The name of a package that the entry has made, if there is one.
sub new_package {
    my ($self) = @_;
    return ( grep { /::\z/ && !$self->{system}{$_} } keys %main:: )[0];
}

# Takes out of `main` all that would show the driver, whose own code has already found it. An entry
# that uses one of those names makes it anew, and is noticed by that.
sub hide {
    my ( $self, %options ) = @_;
    $self->{is_hidden} = sub {
        my ($name) = @_;
        return $name =~ $TELLTALES || $options{has_eval} && $name eq '@' if $name !~ /::\z/;
        return $name !~ $OWN_PACKAGES && !( $options{has_libraries} && $name =~ $LIBRARIES );
    };
    $self->{hidden} = [ map { ( *{ $main::{$_} }{HASH}, \delete $main::{$_} ) } $self->telltales ];
    return;
}

sub telltales {
    my ($self) = @_;
    return grep { $self->{is_hidden}->($_) } sort keys %main::;
}

sub is_ordinary {
    my ($name) = @_;
    return $name =~ /^[A-Za-z_]\w*\z/
      && $name !~ /^(?:_|ARGV|ARGVOUT|ENV|INC|SIG|STD(?:IN|OUT|ERR))\z/i;
}

# Statements that put back each part of a special name, with `$kept` for what they refer to. Its
# glob is not emptied, since perl holds on to the parts.
sub special_statements {
    my ( $name, $kept, $may_alias ) = @_;
    my $escaped = $name =~ s/(\W)/sprintf '\\x%02x', ord $1/ger;
    my @statements;
    for my $sigil ( grep { $name !~ $FIXED{$_} } sort keys %FIXED ) {
        my $variable = $sigil . qq({"main::$escaped"});
        if ($may_alias) {
            push @{$kept}, eval "\\$variable";
            push @statements, "\\$variable == \$kept[$#{$kept}] or return";
        }
        if ( $sigil ne '$' ) {
            push @statements, "undef $variable";
            next;
        }
        push @{$kept}, ${"main::$name"};

        # Setting $0 is a system call.
        my $first = "\$kept[$#{$kept}]";
        push @statements, "$variable = $first" . ( $name eq '0' ? " if $variable ne $first" : '' );
    }
    return @statements;
}

# The pragma stands out here, since its package is hidden by the time that this is called.
sub compile {
    no warnings;
    my @kept = @{ $_[0] };
    return eval( $_[1] ) || die $@;
}

# Returns a sub that puts all back as it is now, and says whether it could. It is written out for
# these names, since a loop over them would take longer than most cases.
sub restorer {
    my ( $self, %options ) = @_;
    my ( @kept, @statements );
    my %subs = $options{keeps_subs} ? subs() : ();
    for my $name ( names() ) {
        if ( !is_ordinary($name) ) {
            push @statements, special_statements( $name, \@kept, $options{may_alias} );
            next;
        }
        push @statements, "undef *main::$name";
        next if !$subs{$name};
        push @kept,       $subs{$name};
        push @statements, "defined &{ *main::$name = \$kept[$#kept] } or return";
    }
    my $put_back = compile( \@kept, join ';', 'sub {', @statements, '1 }' );
    my %known    = map { $_ => 1 } keys %main::;
    my $count    = keys %known;
    return sub {
        if ( keys %main:: != $count ) {
            my @new = grep { !$known{$_} } keys %main::;
            return if grep { /^[\0-\x1f]|::\z/ || $self->{is_hidden}->($_) } @new;
            delete @main::{@new};
            return if keys %main:: != $count;
        }
        return $put_back->();
    };
}

1;
