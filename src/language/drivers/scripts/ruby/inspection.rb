# frozen_string_literal: true

require 'ripper'
require './load'

module Golfcheck
  # Checks the syntax of a source, and prints what `inspection.rs` describes.
  module Inspection
    # The names by which a program reads, prints or unpacks itself.
    SIGNS = %w[gets readline readlines getc puts p pp print printf putc display eval exit abort system
               ARGV ARGF STDIN STDOUT $< $> $* $_ $stdin $stdout].freeze
    MAKERS = %w[lambda proc Proc Enumerator to_proc method curry].freeze

    module_function

    def words(node) = node.flatten.grep(String)

    def function?(node)
      case node
      in [:lambda, *] then true
      in [:method_add_block, callee, _] then MAKERS.include?(words(callee).first)
      in [:call | :command_call, _, _, [_, name, _], *] then MAKERS.include?(name)
      in [:method_add_arg | :command, callee, _] then MAKERS.include?(words(callee).last)
      else false
      end
    end

    # The name, empty for a bare lambda, and the function that a statement defines.
    def definition(statement)
      case statement
      in [:def, [_, name, _], *] then [name, statement]
      in [:assign, [:var_field, [_, name, _]], value] then [name, value] if function?(value)
      else ['', statement] if function?(statement)
      end
    end

    # A source is a program if it reads or prints outside its functions, or goes on to use the last.
    def program?(statements, name)
      later = statements.reverse.take_while { |statement| !definition(statement) }
      plain = statements.reject { |statement| definition(statement) }
      (words(plain) & SIGNS).any? || words(later).include?(name) || later.any? { |kind, *| kind != :assign }
    end

    # The lambda that a function returns, if that is all it does.
    def inner(node)
      body = node&.last
      body = body[1] if body in [:bodystmt, *]
      body = body.last if body in [Array, *]
      body if body in [:lambda, *]
    end

    def report_link(required, optional, rest)
      puts ['link', required, *(required + optional unless rest)].join(' ')
    end

    def report_links(function, node)
      # A built-in one does not say what it takes.
      return unless function.respond_to?(:source_location) && function.source_location

      kinds = function.parameters.map(&:first)
      report_link(kinds.count(:req), kinds.count(:opt), kinds.include?(:rest))
      while (node = inner(node))
        _, required, optional, rest = node[1].first == :paren ? node[1][1] : node[1]
        report_link([required.to_a.size, 1].max, optional.to_a.size, rest)
      end
    end

    # Ripper takes a numbered parameter for a method, and then cannot parse `x?_1:0`.
    def statements(source)
      Ripper.sexp(source.gsub(/(?<![\w@$])_[1-9]\b/) { |name| "@#{name}" })[1].reject { |kind, *| kind == :void_stmt }
    end

    def checked_source(path)
      File.read(path, encoding: 'UTF-8').tap { |source| RubyVM::InstructionSequence.compile(source, path) }
    rescue SyntaxError => e
      abort e.message
    end

    # Whether a source ends in `eval`, and does not otherwise read or print.
    def packed?(all) = words(all.last(1)).first == 'eval' && words(all).select { |it| SIGNS.include?(it) }.one?

    # The statements that a source hands to `eval`. Only the unpacking is run.
    def unpacked(source)
      unpacker = Object.new
      def unpacker.eval(code) = throw(:unpacked, code)
      code = catch(:unpacked) { unpacker.instance_eval(source) }
      statements(code.dup.force_encoding('UTF-8').scrub)
    rescue StandardError, ScriptError
      []
    end

    def report(path, declared)
      all = statements(source = checked_source(path))
      all = unpacked(source) if (packed = packed?(all))
      found = all.filter_map { |statement| definition(statement) }
      name, node = declared.empty? ? found.last : [declared, found.to_h[declared]]
      return puts 'program', 'checked' if !name || (declared.empty? && program?(all, name))

      # A variable does not outlast `eval`, but its value is that of the source.
      name = '' if packed && node&.first != :def && !name.start_with?('$')
      puts 'function', "place #{name}"
      report_links(Golfcheck.load(path, name), node)
    rescue StandardError, ScriptError
      nil # The first call will show what is wrong.
    end
  end
end

Golfcheck::Inspection.report(ARGV.shift, Golfcheck.named(ARGV.slice!(0..))['function'])
