<doxygenlayout version="1.0">
  <navindex>
    <tab type="mainpage" visible="no" title=""/>
    <tab type="user" url="../index.html" title="Back to the manual"/>
    <tab type="modules" title="Headers" intro="Each header has one page."/>
    <tab type="classlist" title="Types" intro="The structs and classes of both languages."/>
  </navindex>
  <!-- An options struct's fields matter more than its setters. -->
  <class>
    <includes visible="yes"/>
    <detaileddescription title="About"/>
    <memberdecl>
      <nestedclasses title="Types"/>
      <publictypes/>
      <publicattributes title="Fields"/>
      <publicstaticattributes title="Constants"/>
      <publicstaticmethods title="Static functions"/>
      <publicmethods title="Functions"/>
      <friends/>
    </memberdecl>
    <memberdef>
      <typedefs title="Typedefs in detail"/>
      <enums title="Enumerations in detail"/>
      <variables title="Fields in detail"/>
      <constructors title="Constructors in detail"/>
      <functions title="Functions in detail"/>
      <related title="Friends in detail"/>
    </memberdef>
  </class>
  <!-- A header's opening comment states the rules for all that it declares, so it comes first. -->
  <group>
    <detaileddescription title="About"/>
    <memberdecl>
      <nestedgroups title="Headers"/>
      <classes title="Types"/>
      <typedefs/>
      <enums/>
      <functions/>
      <variables/>
      <defines/>
    </memberdecl>
    <memberdef>
      <functions title="Functions in detail"/>
      <typedefs title="Typedefs in detail"/>
      <enums title="Enumerations in detail"/>
      <variables title="Variables in detail"/>
      <defines title="Macros in detail"/>
    </memberdef>
  </group>
</doxygenlayout>
