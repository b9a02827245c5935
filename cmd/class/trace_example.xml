<!-- A guard patrols until it sees an enemy, and then fights until the enemy is gone. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Guard">
    <!-- It tries its first child anew on every tick. Change it to Fallback, and a patrol is never halted. -->
    <ReactiveFallback>
      <ReactiveSequence>
        <!-- A Step gives its next letter on each call: S success, F failure, R running. -->
        <Step name="seesEnemy" returns="FFFFSSS"/>
        <!-- Any other leaf draws its results from the seed. -->
        <Action ID="Fight" name="fight"/>
      </ReactiveSequence>
      <Sequence>
        <Step name="walkToGate" returns="RRS"/>
        <Step name="walkToTower" returns="RRS"/>
      </Sequence>
    </ReactiveFallback>
  </BehaviorTree>
</root>
